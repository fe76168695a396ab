-- Wrong statements are refused with their place and the nearest valid form.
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

# an unknown name gets the nearest one
SELECT sped FROM t;
> refused: line 1, column 8: there is no column sped. Did you mean speed?
SELECT z.nmae FROM t JOIN zones z ON ST_Covers(z, t);
> refused: line 1, column 8: there is no column z.nmae. Did you mean z.name?
SELECT trip.vid FROM t trips;
> refused: line 1, column 8: no relation here is called trip. Did you mean trips?
SELECT vid FROM taxi;
> refused: line 1, column 17: there is no stream, layer, table or view taxi. Did you mean taxis?
SELECT AVGG(speed) FROM t;
> refused: line 1, column 8: there is no function AVGG. Did you mean AVG?
SELECT COUNT(*) FROM t [WINDOW INTERVAL '1' MINUT];
> refused: line 1, column 32: minut is no unit of a duration. Did you mean minute?

# a mistake of syntax
SELECT vid FORM t;
> refused: line 1, column 17: unexpected "t". Did you mean FROM for FORM?
SELEC vid FROM t;
> refused: line 1, column 1: unexpected "SELEC". Did you mean SELECT for SELEC?
SELECT vid FROM t WHERE;
> refused: line 1, column 24: the statement ends too early.
SELECT 'a FROM t;
> refused: line 1, column 8: this quote is not closed, or holds an empty name
SELECT order FROM t;
> refused: line 1, column 8: unexpected "order". If it is a name, write "order" with the quotes.

# a name must mean one thing
SELECT vid FROM t JOIN l ON l.vid = t.vid;
> refused: line 1, column 8: vid fits several columns. Put the alias of its relation before it, as in l.vid
SELECT vid a, speed a FROM t;
> refused: line 1, column 15: the result has two columns called a. Rename one with AS

# an aggregate in the wrong place
SELECT vid, COUNT(*) FROM t;
> refused: line 1, column 8: vid must be in GROUP BY, or inside an aggregate
SELECT vid FROM t WHERE SUM(speed) > 1;
> refused: line 1, column 25: an aggregate cannot stand in WHERE. Test it in HAVING
SELECT SUM(SUM(speed)) FROM t;
> refused: line 1, column 12: an aggregate cannot stand in another aggregate

# a value of the wrong type
SELECT vid FROM t WHERE time > 5;
> refused: line 1, column 30: a time is needed here, but this is a number. CAST converts it
SELECT vid FROM t WHERE time > 'noon';
> refused: line 1, column 30: 'noon' is not a time, such as '2016-07-01 08:00:00'
SELECT speed FROM t JOIN zones z ON ST_Covers(t, z);
> refused: line 1, column 37: this test takes the alias of the layer, then that of the stream, as in ST_Covers(z, t)

# a budget or an alert that makes no sense
SELECT MAX(speed) FROM t FRACTION 5%;
> refused: line 1, column 8: MAX cannot be estimated from a sample. Drop it or the budget
SELECT COUNT(*) FROM t FRACTION 150%;
> refused: line 1, column 24: a fraction must be above 0 and at most 1, such as 0.05 or 5%
SELECT COUNT(*) FROM t AT CONFIDENCE 90%;
> refused: line 1, column 24: this needs a budget: ERROR WITHIN, LATENCY WITHIN or FRACTION
SELECT COUNT(*) FROM t EMIT CHANGES;
> refused: line 1, column 24: EMIT CHANGES needs a HAVING, whose changes it shows

# a stream without a history has no past, and no end
SELECT lon FROM taxis WHERE vid = 17 AND time = NOW;
> refused: line 1, column 1: a one-time query needs a stream's history, which the option retention keeps. To follow taxis from now on, add EMIT REALTIME
SELECT lon FROM taxis WHERE time = TIMESTAMP '2016-07-01 08:00:00' AS OF;
> refused: line 1, column 1: a one-time query needs a stream's history, which the option retention keeps. To follow taxis from now on, add EMIT REALTIME
SELECT * FROM taxis WHERE vid IN (17, 18) ORDER BY time DESC LIMIT 50 BY vid;
> refused: line 1, column 1: a one-time query needs a stream's history, which the option retention keeps. To follow taxis from now on, add EMIT REALTIME
SELECT lon FROM taxis LIMIT 5 EMIT REALTIME;
> refused: line 1, column 1: ORDER BY and LIMIT are not supported on the records of an endless stream, only on the groups of a window. For the first rows of each window of a subquery, filter on ROW_NUMBER() OVER (PARTITION BY window_start ORDER BY ...)

# a wrong stream
CREATE STREAM s WITH (latenes = '1s');
> refused: line 1, column 23: a stream has no option latenes. Did you mean lateness?
CREATE STREAM s WITH (retention = '14d');
> refused: line 1, column 23: a history keeps the stream's columns, so list them in the option columns
CREATE STREAM s WITH (format = 'csv');
> refused: line 1, column 1: A CSV stream has no header: name its columns.
CREATE STREAM s WITH (columns = 'a BIGNT');
> refused: line 1, column 23: there is no type BIGNT. Did you mean BIGINT?
CREATE STREAM s WITH (columns = 'a,,b');
> refused: line 1, column 23: columns is a list of names, each with an optional type, as in 'vid BIGINT, lon, lat'
CREATE STREAM s WITH (idle = 'long');
> refused: line 1, column 23: "long" is not a duration, such as 250ms, 10s, 5m, 1h or 14d
CREATE STREAM s FROM 't.csv' WITH (time = 'tme');
> refused: line 1, column 1: t.csv: no column "tme". The columns are vid, time, lon, lat, speed. Did you mean the option time time?
CREATE STREAM "../s";
> refused: line 1, column 15: a name is a letter or _, then up to 63 letters, digits, _ or -

# a password in a broker's address is refused, and not repeated
CREATE STREAM s FROM 'kafka://me:secret@127.0.0.1:1/t';
> refused: line 1, column 22: a Kafka address is kafka://HOST:PORT/topic or kafka://CONNECTION/topic. Credentials and client properties belong in a connection in the members' configuration

# a wrong table or layer
!file ragged.csv
| a,b
| 1,2,3
CREATE TABLE x FROM 'l.csv'
WITH (columns = 'vid, most DOUBLE');
> refused: line 2, column 7: the column most holds "x", which does not fit its type
CREATE TABLE x FROM 'ragged.csv';
> failed: ragged.csv, line 2: 3 fields, but the table has 2 columns. A field that holds the separator needs quotes.
CREATE TABLE x FROM 'zones.geojson';
> failed: zones.geojson: a table must be CSV.
CREATE LAYER x FROM 'zones.geojson' WITH (id = 'nam');
> refused: line 1, column 1: zones.geojson: no property "nam" for the option id. The properties are name, borough, code. Did you mean the option id name?
