!file limits.csv
| zone;most;code;since
| west;1,5;007;13/01/2024 08:00
| east;2,25;N/A;01/02/2024 08:00
!file t.csv
| vid,time,lon,lat,speed
| 1,2024-01-01T00:00:00Z,1,1,10
| 1,2024-01-01T00:01:00Z,3,1,90
| 007,2024-01-01T00:02:00Z,3,1,
!file own.geojson
| {"type":"FeatureCollection","features":[{"type":"Feature","id":"a","properties":{"tags":[1,2],"low":10,"high":20},
| "geometry":{"type":"Polygon","coordinates":[[[0,0],[2,0],[2,2],[0,2],[0,0]]]}}]}
CREATE STREAM t FROM 't.csv';

# a table from a query keeps the types and the values
CREATE TABLE k AS SELECT vid, time, speed * 1.5 AS x, speed > 50 AS fast, '' AS blank, 'N/A' AS word, time - TIMESTAMP '2024-01-01 00:00:00' AS age, ST_Point(lon, lat) AS p FROM t;
DESCRIBE k;
> column, type
> vid, ANY
> time, TIMESTAMP
> x, DOUBLE
> fast, BOOLEAN
> blank, VARCHAR
> word, VARCHAR
> age, INTERVAL
> p, GEOMETRY
SELECT * FROM k ORDER BY time;
> vid, time, x, fast, blank, word, age, p
> 1, 2024-01-01T00:00Z, 15.0, false, '', N/A, PT0S, POINT(1 1)
> 1, 2024-01-01T00:01Z, 135.0, true, '', N/A, PT1M, POINT(3 1)
> '007', 2024-01-01T00:02Z, NULL, NULL, '', N/A, PT2M, POINT(3 1)
SELECT vid, SUM(x) AS x, COUNT(*) AS n FROM k WHERE ST_X(p) > 0 GROUP BY vid ORDER BY n;
> vid, x, n
> '007', NULL, 1
> 1, 150.0, 2
SELECT COUNT(*) AS pairs FROM t JOIN k ON k.vid = t.vid;
> pairs
> 5

# a table from a query does not depend on what that read
CREATE VIEW v AS SELECT vid FROM t;
CREATE TABLE k AS SELECT * FROM v;
DROP VIEW v;
CREATE TABLE k AS SELECT 1 AS a;
> refused: there is a table "k". Use CREATE OR REPLACE, or another name
CREATE OR REPLACE TABLE k AS SELECT COUNT(*) AS n FROM k;
SELECT * FROM k;
> n
> 3

# an empty table takes rows, with NULL in the columns that are left out
CREATE TABLE k AS SELECT 1 AS n, 'a' AS word, TIMESTAMP '2024-01-01 00:00:00' AS seen WHERE FALSE;
INSERT INTO k VALUES (1, 'one', '2024-05-01 08:00:00'), (2, NULL, NULL);
INSERT INTO k (word, n) SELECT 'next', MAX(n) + 1 FROM k;
INSERT INTO k (n) (VALUES ('4'));
SELECT * FROM k ORDER BY n;
> n, word, seen
> 1, one, 2024-05-01T08:00Z
> 2, NULL, NULL
> 3, next, NULL
> 4, NULL, NULL

# UPDATE reads the old values, and DELETE keeps a row whose condition is NULL
CREATE TABLE k AS SELECT * FROM (VALUES (1, 10), (2, 20), (2, 20), (NULL, 30)) v(a, b);
UPDATE k SET a = b, b = a WHERE a = 1;
UPDATE k x SET b = x.b + (SELECT MAX(b) FROM k) WHERE x.a IN (SELECT 2);
SELECT * FROM k ORDER BY b;
> a, b
> 10, 1
> NULL, 30
> 2, 50
> 2, 50
DELETE FROM k WHERE a <> 10;
SELECT * FROM k ORDER BY b;
> a, b
> 10, 1
> NULL, 30
DELETE FROM k;
SELECT COUNT(*) AS n FROM k;
> n
> 0

# the cells of a file that are not set keep their spelling and their meaning
CREATE TABLE limits FROM 'limits.csv';
UPDATE limits SET most = most * 2 WHERE zone = 'east';
INSERT INTO limits VALUES ('far', 0.125, '7', TIMESTAMP '2024-03-04 08:00:00');
SELECT zone, most + 0 AS most, CAST(code AS VARCHAR) AS code, CAST(since AS TIMESTAMP) AS since FROM limits ORDER BY zone;
> zone, most, code, since
> east, 4.5, N/A, 2024-02-01T08:00Z
> far, 0.125, '7', 2024-03-04T08:00Z
> west, 1.5, '007', 2024-01-13T08:00Z

# a statement with a value that does not fit changes nothing
CREATE TABLE k AS SELECT 1 AS n, 'a' AS word;
INSERT INTO k VALUES ('2', 'b'), ('many', 'c');
> refused: the column n takes a number, but is given "many"
INSERT INTO k VALUES (TRUE, 'b');
> refused: line 1, column 15: the column n takes a number, but is given a condition
INSERT INTO k VALUES (2);
> refused: line 1, column 15: each row has 1 value, for the columns n, word. List those that it is for, as in INSERT INTO k (n) ...
INSERT INTO k (n, wrod) VALUES (2, 'b');
> refused: line 1, column 25: there is no column wrod. Did you mean word?
UPDATE k SET n = 1, N = 2;
> refused: line 1, column 8: the column n is named twice
UPDATE k SET n = MAX(n);
> refused: line 1, column 8: SET takes no aggregate. Put it into a subquery, as in SET x = (SELECT MAX(x) FROM k)
UPDATE k SET n = 2 WHERE nothing;
> refused: line 1, column 26: there is no column nothing. Known are n, word.
SELECT * FROM k;
> n, word
> 1, a

# only tables and layers are written, and only from queries that end
CREATE STREAM s WITH (columns = 'vid BIGINT, time TIMESTAMP, lon, lat');
CREATE VIEW v AS SELECT 1 AS a;
INSERT INTO v VALUES (2);
> refused: INSERT works on tables and layers, but v is a view
UPDATE nowhere SET a = 1;
> refused: there is no table or layer "nowhere". Make it with CREATE TABLE or CREATE LAYER
CREATE TABLE k AS SELECT vid FROM s EMIT REALTIME;
> refused: line 1, column 19: only the rows of a query that ends can be stored, and this one is continuous. Read the stream's history, or name the query with CREATE QUERY
CREATE STREAM k AS SELECT * FROM t;
> refused: line 1, column 15: a stream is not made from a query. Use CREATE VIEW, or CREATE TABLE to store the rows
CREATE TABLE k WITH (separator = ';') AS SELECT 1;
> refused: line 1, column 22: a table from a query has no option separator.
CREATE TABLE k FROM 't.csv' AS SELECT 1;
> refused: line 1, column 21: write FROM a file or AS a query, but not both

# a layer from a query has the other columns as its properties
CREATE LAYER near WITH (id = 'vid') AS SELECT vid, time, time - TIMESTAMP '2024-01-01 00:00:00' AS age, ST_Buffer(ST_Point(lon, lat), 500) AS around FROM t WHERE lon = 3;
DESCRIBE near;
> column, type
> vid, ANY
> time, TIMESTAMP
> age, INTERVAL
SELECT n.id, n.time, n.age, COUNT(*) AS fixes FROM t JOIN near n ON ST_Covers(n, t) GROUP BY 1, 2, 3 ORDER BY 2;
> id, time, age, fixes
> '1', 2024-01-01T00:01Z, PT1M, 2
> '007', 2024-01-01T00:02Z, PT2M, 2
CREATE LAYER zones FROM 'zones.geojson';
CREATE LAYER a AS SELECT * FROM zones WHERE borough = 'A';
SELECT a.name, COUNT(*) AS fixes FROM t JOIN a ON ST_Covers(a, t) GROUP BY a.name ORDER BY 1;
> name, fixes
> east, 2
> west, 1

# a layer takes only valid polygons, unless it is one of points and lines
CREATE LAYER l AS SELECT vid FROM t;
> refused: line 1, column 19: a layer needs a column of the type GEOMETRY, such as ST_Buffer(ST_Point(lon, lat), 500) AS geometry
CREATE LAYER l AS SELECT ST_Point(1, 1) AS a, ST_Point(2, 2) AS b;
> refused: line 1, column 19: several columns are geometries. Give the one with the regions' shapes the name geometry
CREATE LAYER l AS SELECT 'p' AS name, ST_Point(1, 1);
> refused: region "p": its geometry has points or lines. Make polygons of them with ST_Buffer, or create the layer with the option points_and_lines
CREATE LAYER l AS SELECT ST_GeomFromText('POLYGON((0 0,2 2,2 0,0 2,0 0))');
> refused: region "feature 1": its geometry is not valid: self-intersection at POINT(1 1)
CREATE LAYER l WITH (id = 'nmae') AS SELECT 'p' AS name, ST_Point(1, 1);
> refused: line 1, column 22: there is no column nmae. Did you mean name?
CREATE LAYER l WITH (points_and_lines = TRUE) AS SELECT 'p' AS name, ST_Point(1, 1);
SELECT t.vid, l.name FROM t JOIN l ON ST_DWithin(l, t, 100);
> vid, name
> 1, p
INSERT INTO l (name) VALUES ('q');
> refused: region "q": it has no geometry
INSERT INTO l (geometry) VALUES ('POINT(2 2)');
> refused: the column name names the regions, so each row needs a value in it
UPDATE l SET geometry = NULL;
> refused: region "p": it has no geometry

# a region keeps its own id and its other properties, and its levels follow their columns
CREATE LAYER air FROM 'own.geojson' WITH (floor = 'low', ceiling = 'high', level_scale = 100);
UPDATE air SET high = 40;
INSERT INTO air (id, low, high, geometry) VALUES ('b', 0, 30, 'POLYGON((0 0,2 0,2 2,0 2,0 0))');
UPDATE air SET low = 50 WHERE id = 'a';
> refused: region "a": its floor is not below its ceiling
!file planes.csv
| lon,lat,alt
| 1,1,500
| 1,1,3500
CREATE STREAM planes FROM 'planes.csv' WITH (altitude = 'alt');
SELECT p.alt, a.id, a.tags FROM planes p JOIN air a ON ST_Covers(a, p) ORDER BY 1;
> alt, id, tags
> 500, b, NULL
> 3500, a, [1,2]

# a layer that has lost all its regions keeps its columns
CREATE LAYER zones FROM 'zones.geojson';
DELETE FROM zones;
SELECT t.vid, z.borough FROM t LEFT JOIN zones z ON ST_Covers(z, t) WHERE t.lon = 1;
> vid, borough
> 1, NULL
> warning: no point is in any region. Check the options lon, lat and crs, and that stream and layer show the same area
INSERT INTO zones (name, borough, geometry) VALUES ('new', 'C', ST_Buffer(ST_Point(1, 1), 100));
UPDATE zones SET name = 'newer';
SELECT z.id, z.borough FROM t JOIN zones z ON ST_Covers(z, t);
> id, borough
> newer, C

# a running query takes each change at once, and keeps its open window
CREATE LAYER zones FROM 'zones.geojson';
CREATE TABLE tolls AS SELECT 'west' AS zone, 1 AS toll;
CREATE STREAM s WITH (format = 'csv', columns = 'time, lon, lat', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT z.name, COUNT(*) AS n, SUM(k.toll) AS paid FROM s [WINDOW 1m] JOIN zones z ON ST_Covers(z, s) JOIN tolls k ON k.zone = z.name GROUP BY z.name;
!push s
| time,lon,lat
| 2024-01-01 00:00:01,1,1
| 2024-01-01 00:00:02,1,1
!push s x5
| time,lon,lat
| 2024-01-01 00:01:05,1,1
!rows q 1
> window_start, window_end, name, n, paid, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, west, 2, 2.0, exact
UPDATE tolls SET toll = 100;
INSERT INTO tolls VALUES ('new', 7);
DELETE FROM zones WHERE name = 'east';
INSERT INTO zones (name, geometry) VALUES ('new', ST_Buffer(ST_Point(3, 1), 100));
CREATE OR REPLACE TABLE tolls AS SELECT zone FROM tolls;
> refused: the new table tolls does not suit the query q, in which at line 1, column 53: there is no column k.toll. Known are k.zone.
!push s
| time,lon,lat
| 2024-01-01 00:01:06,1,1
| 2024-01-01 00:01:07,3,1
!push s x20
| time,lon,lat
| 2024-01-01 00:05:00,50,1
!rows q 2
> window_start, window_end, name, n, paid, note
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, new, 1, 7.0, exact|layer_changed
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, west, 6, 105.0, exact|layer_changed
