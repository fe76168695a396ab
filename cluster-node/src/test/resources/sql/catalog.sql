-- CREATE, DROP, SHOW and DESCRIBE.
!file t.csv
| vid,time,lon,lat,speed
| 1,2024-01-01 00:10:00,1,1,1
!file l.csv
| vid,most
| 1,x
CREATE STREAM t FROM 't.csv';
CREATE TABLE l FROM 'l.csv';
CREATE LAYER zones FROM 'zones.geojson';
CREATE STREAM taxis WITH (columns = 'vid BIGINT, ts TIMESTAMP, lon, lat, speed DOUBLE, "a b" VARCHAR(9)', entity = 'vid', time = 'ts');

# SHOW lists each kind with its statement
SHOW STREAMS;
> name, sql
> t, CREATE STREAM t FROM  't.csv'
> taxis, CREATE STREAM taxis WITH (columns = 'vid BIGINT, ts TIMESTAMP, lon, lat, speed DOUBLE, "a b" VARCHAR(9)', entity = 'vid', time = 'ts')
SHOW TABLES;
> name, sql
> l, CREATE TABLE l FROM  'l.csv'
SHOW LAYERS;
> name, sql
> zones, CREATE LAYER zones FROM  'zones.geojson'

# DESCRIBE gives columns and types
DESCRIBE t;
> column, type
> vid, ANY
> time, TIMESTAMP
> lon, ANY
> lat, ANY
> speed, ANY
DESCRIBE taxis;
> column, type
> vid, BIGINT
> ts, TIMESTAMP
> lon, ANY
> lat, ANY
> speed, DOUBLE
> a b, VARCHAR
DESCRIBE l;
> column, type
> vid, ANY
> most, ANY
DESCRIBE zones;
> column, type
> name, VARCHAR
> borough, VARCHAR
> code, DOUBLE

# a query's columns are its window, its items, their bounds and its notes
create or replace query Speeds as
SELECT z.name, COUNT(*) AS n, AVG(t.speed) AS speed
FROM taxis t [WINDOW INTERVAL '1' MINUTE] JOIN zones z ON ST_Covers(z, t)
WHERE t.speed < 200 GROUP BY z.name HAVING n > 10 ORDER BY speed DESC LIMIT 10
EMIT EVERY INTERVAL '10' SECOND ERROR WITHIN 3% AT CONFIDENCE 95%;
DESCRIBE speeds;
> column, type
> window_start, TIMESTAMP
> window_end, TIMESTAMP
> name, VARCHAR
> n, DOUBLE
> speed, DOUBLE
> n_low, DOUBLE
> n_high, DOUBLE
> speed_low, DOUBLE
> speed_high, DOUBLE
> sampled, BIGINT
> note, VARCHAR

# a name is taken once, unless it is replaced
CREATE TABLE x FROM 'l.csv';
CREATE TABLE x FROM 't.csv';
> refused: there is a table "x". Use CREATE OR REPLACE, or another name
CREATE STREAM x FROM 't.csv';
> refused: there is a table "x". Choose another name
CREATE OR REPLACE TABLE x FROM 't.csv';
SELECT x.speed FROM t JOIN x ON x.vid = t.vid;
> speed
> 1
DROP TABLE x;
DROP TABLE x;
> refused: no table "x". There are: l
DROP TABLE IF EXISTS x;

# what a query uses cannot be dropped
CREATE QUERY q AS SELECT most FROM taxis JOIN zones z ON ST_Covers(z, taxis) JOIN l ON l.vid = taxis.vid;
DROP LAYER zones;
> refused: the layer zones is in use by the query q. Drop that first
DROP TABLE l;
> refused: the table l is in use by the query q. Drop that first
DROP STREAM taxis;
> refused: the stream taxis is in use by the query q. Drop that first

# a script stops at the first statement that fails, and does not start if one cannot be parsed
CREATE STREAM a; DROP LAYER missing; CREATE STREAM b;
> refused: no layer "missing". There are: zones
CREATE STREAM c; CREATE STREAM;
> refused: line 1, column 31: the statement ends too early.
!show 3 name OF STREAMS
> name
> a
> t
> taxis
