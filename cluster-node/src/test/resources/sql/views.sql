!file t.csv
| vid,lon,lat,speed
| 1,1,1,10
| 1,3,1,90
| 2,3,1,100
!file wider.csv
| vid,lon,lat,speed,fuel
| 3,1,1,95,7
!file other.csv
| vid,lon,lat
| 3,1,1
CREATE LAYER zones FROM 'zones.geojson';

# a view is read like a stream, and keeps its position
CREATE STREAM t FROM 't.csv';
CREATE VIEW fast AS SELECT * FROM t WHERE speed > 80;
SELECT z.name, COUNT(*) AS n FROM fast f JOIN zones z ON ST_Covers(z, f) GROUP BY z.name;
> name, n
> east, 2
CREATE VIEW top (vehicle, best) AS SELECT vid, MAX(speed + 0), COUNT(*) AS n FROM fast GROUP BY vid;
SELECT * FROM top ORDER BY vehicle;
> vehicle, best, n
> 1, 90, 1
> 2, 100, 1
DESCRIBE top;
> column, type
> vehicle, ANY
> best, DOUBLE
> n, BIGINT
SHOW VIEWS;
> name, sql
> fast, CREATE VIEW fast AS SELECT * FROM t WHERE speed > 80
> top, CREATE VIEW top (vehicle, best) AS SELECT vid, MAX(speed + 0), COUNT(*) AS n FROM fast GROUP BY vid

# a view does not see the WITH of its reader
CREATE STREAM t FROM 't.csv';
CREATE VIEW total AS SELECT COUNT(*) AS n FROM t;
WITH t AS (SELECT 1 AS view) SELECT n, view FROM total CROSS JOIN t;
> n, view
> 3, 1

# a name is taken once
CREATE VIEW v AS SELECT 1 AS a;
CREATE VIEW v AS SELECT 2 AS a;
> refused: there is a view "v". Use CREATE OR REPLACE, or another name
CREATE VIEW IF NOT EXISTS v AS SELECT 3 AS a;
SELECT * FROM v;
> a
> 1
CREATE OR REPLACE VIEW v AS SELECT 4 AS b;
SELECT * FROM v;
> b
> 4
CREATE OR REPLACE VIEW IF NOT EXISTS v AS SELECT 1;
> refused: line 1, column 1: write OR REPLACE or IF NOT EXISTS, but not both
CREATE VIEW IF NOT EXISTS zones AS SELECT 1;
> refused: there is a layer "zones". Choose another name
DROP TABLE v;
> refused: "v" is a view, not a table
DROP VIEW v;
DROP VIEW IF EXISTS v;
DROP VIEW v;
> refused: no view "v". Make it with CREATE VIEW

# a view is checked when it is made
CREATE VIEW v AS SELECT nmae FROM zones;
> refused: line 1, column 25: there is no column nmae. Did you mean name?
CREATE VIEW v AS SELECT * FROM nowhere;
> refused: line 1, column 32: there is no stream, layer, table or view nowhere. Known are zones.
CREATE VIEW v (a, b) AS SELECT 1;
> refused: line 1, column 25: there are 2 names for 1 columns
CREATE VIEW v (b) AS SELECT 1 AS a, 2 AS b;
> refused: line 1, column 22: the result has two columns called b. Rename one with AS

# views form no cycle
CREATE VIEW a AS SELECT 1 AS x;
CREATE VIEW b AS SELECT * FROM a;
CREATE VIEW c AS SELECT (SELECT MAX(x) FROM b) AS x;
CREATE OR REPLACE VIEW a AS SELECT * FROM a;
> refused: the view a cannot read itself
CREATE OR REPLACE VIEW a AS SELECT * FROM c;
> refused: the view a cannot read the view c, which reads it
CREATE OR REPLACE VIEW a AS WITH a AS (SELECT 2 AS x) SELECT * FROM a;
SELECT * FROM c;
> x
> 2

# what a view reads can be replaced if the view keeps its columns, and cannot be dropped
CREATE STREAM t FROM 't.csv';
CREATE VIEW every AS SELECT * FROM t;
CREATE VIEW fast AS SELECT vid FROM every WHERE speed > 80;
DROP STREAM t;
> refused: the stream t is in use by the view every, fast. Drop that first
DROP VIEW every;
> refused: the view every is in use by the view fast. Drop that first
CREATE OR REPLACE STREAM t FROM 'other.csv';
> refused: the new stream t does not suit the view every, since that would get other columns. Drop the view first
CREATE OR REPLACE VIEW every AS SELECT vid FROM t;
> refused: the new view every does not suit the view fast, in which at line 1, column 49: there is no column speed. Known are vid.
CREATE OR REPLACE STREAM t FROM 'wider.csv';
SELECT * FROM fast;
> vid
> 3

# a running query holds on to all that it reads through views
CREATE STREAM s WITH (columns = 'vid BIGINT, time TIMESTAMP, lon, lat');
CREATE VIEW placed AS SELECT vid, z.name FROM s JOIN zones z ON ST_Covers(z, s);
CREATE VIEW one AS SELECT * FROM placed WHERE vid = 1;
CREATE QUERY q AS SELECT vid, name FROM one EMIT REALTIME;
DROP LAYER zones;
> refused: the layer zones is in use by the query q. Drop that first
DROP VIEW placed;
> refused: the view placed is in use by the query q. Drop that first
CREATE OR REPLACE STREAM s WITH (columns = 'vid BIGINT, time TIMESTAMP, lon, lat');
> refused: the stream s is in use by the query q. Drop that first
CREATE OR REPLACE VIEW one AS SELECT * FROM placed WHERE vid = 2;
> refused: the new view one does not suit the query q, since it would compute something else. Drop the query first
CREATE OR REPLACE LAYER zones FROM 'zones.geojson' WITH (one_region = TRUE);
> refused: the new layer zones does not suit the query q, since its levels, options or columns differ. Drop the query first
CREATE OR REPLACE LAYER zones FROM 'zones.geojson';
!push s
| vid,time,lon,lat
| 2,2024-01-01T00:00:00Z,1,1
| 1,2024-01-01T00:00:01Z,3,1
!rows q 1
> vid, name, note
> 1, east, exact

# a query over a view shares no plan, so the view is free as soon as that query is dropped
CREATE STREAM s WITH (columns = 'vid BIGINT, time TIMESTAMP, lon, lat');
CREATE VIEW v AS SELECT vid FROM s WHERE vid = 1;
CREATE QUERY a AS SELECT vid FROM v EMIT REALTIME;
CREATE QUERY b AS SELECT vid FROM s WHERE vid = 2 EMIT REALTIME;
!show 2 name,queries_in_plan OF QUERIES
> name, queries_in_plan
> a, 1
> b, 1
DROP QUERY a;
DROP VIEW v;
