-- Joins with a layer and with tables. The third record is on the border of west and east, and the last in no region.
!file t.csv
| vid,time,lon,lat,speed,kind
| 1,2024-01-01 00:10:00,1,1,10,cab
| 2,2024-01-01 00:20:00,1,1,20,"b""us"
| 1,2024-01-01 00:40:00,2,1,30,cab
| 3,2024-01-01 01:10:00,3,1,,
| 2,2024-01-01 01:50:00,5,1,50,cab
CREATE STREAM t FROM 't.csv';
CREATE LAYER zones FROM 'zones.geojson';
!file limits.csv
| zone;most
| west;15,5
| east;100
| east;35
CREATE TABLE limits FROM 'limits.csv';

# LEFT JOIN keeps a record without a region
SELECT name, COUNT(*) FROM t LEFT JOIN zones z ON ST_Covers(z, t) AND code > 1 GROUP BY name;
> name, count
> east, 2
> NULL, 3
SELECT vid, speed FROM t LEFT JOIN zones z ON ST_Covers(z, t) WHERE name IS NULL OR vid = 3;
> vid, speed
> 3, NULL
> 2, 50

# RIGHT JOIN keeps a region without a record, unless WHERE tests only its properties
SELECT name, COUNT(*) FROM t RIGHT JOIN zones z ON ST_Covers(z, t) WHERE speed < 25 AND code <> 2 GROUP BY name;
> name, count
> far, 0
> west, 2
SELECT borough, COUNT(vid) FROM zones z LEFT JOIN t ON ST_Covers(z, t) GROUP BY borough;
> borough, count
> A, 5
> B, 0
SELECT name, COUNT(*), AVG(speed) FROM t [WINDOW 1h] RIGHT JOIN zones z ON ST_Covers(z, t) GROUP BY name;
> window_start, window_end, name, count, avg
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, east, 1, 30.0
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, far, 0, NULL
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, west, 3, 20.0
> 2024-01-01T01:00Z, 2024-01-01T02:00Z, east, 1, NULL
> 2024-01-01T01:00Z, 2024-01-01T02:00Z, far, 0, NULL
> 2024-01-01T01:00Z, 2024-01-01T02:00Z, west, 0, NULL

# SEMI JOIN gives a record once
SELECT COUNT(*) FROM t SEMI JOIN zones z ON ST_Covers(z, t);
> count
> 4
SELECT speed FROM t JOIN zones z ON ST_Covers(z, t) SEMI JOIN limits l ON l.zone = name AND most > 20;
> speed
> 30
> NULL
SELECT name FROM t SEMI JOIN zones z ON ST_Covers(z, t);
> refused: line 1, column 8: there is no column name. Known are vid, time, lon, lat, speed, kind.

# a table joins on equality with every row of the key
SELECT speed, most FROM t JOIN zones z ON ST_Covers(z, t) JOIN limits l ON l.zone = z.name WHERE speed > most;
> speed, most
> 20, 15.5
> 30, 15.5
SELECT name, most FROM t JOIN zones z ON ST_Covers(z, t) LEFT JOIN limits l ON l.zone = name AND most > 20 WHERE speed = 30;
> name, most
> west, NULL
> east, 100
> east, 35

# NULL equals nothing, and one table may give the key of the next
!file kinds.csv
| kind,home
| cab,west
| ,east
CREATE TABLE kinds FROM 'kinds.csv';
SELECT vid, t.kind, k.kind, most FROM t LEFT JOIN kinds k ON k.kind = t.kind LEFT JOIN limits l ON l.zone = k.home;
> vid, kind, k_kind, most
> 1, cab, cab, 15.5
> 2, b"us, NULL, NULL
> 1, cab, cab, 15.5
> 3, NULL, NULL, NULL
> 2, cab, cab, 15.5

# a join by distance measures metres on the ellipsoid
-- At latitude 1, a degree of longitude is 111,302.6 m.
SELECT name FROM t JOIN zones z ON ST_DWithin(z, t, 111302) WHERE speed = 50;
> name
> warning: no point is in any region. Check the options lon, lat and crs, and that stream and layer show the same area
SELECT name FROM t JOIN zones z ON ST_DWithin(z, t, 111303) WHERE speed = 50;
> name
> east
SELECT name FROM t JOIN zones z ON ST_DWithin(z, t, 600000) WHERE speed = 50;
> name
> west
> east
> far

# the option id chooses what REGION_ID gives, and features of one id are one region
CREATE LAYER boroughs FROM 'zones.geojson' WITH (id = 'borough');
SELECT REGION_ID(b), COUNT(*) FROM t JOIN boroughs b ON ST_Covers(b, t) GROUP BY 1;
> region_id, count
> A, 4

# a point takes the property of its own feature of a region
!file bay.geojson
| {"type":"FeatureCollection","features":[
| {"type":"Feature","properties":{"name":"bay","side":"w"},"geometry":{"type":"Polygon","coordinates":[[[0,0],[2,0],[2,2],[0,2],[0,0]]]}},
| {"type":"Feature","properties":{"name":"bay","side":"e"},"geometry":{"type":"Polygon","coordinates":[[[4,0],[6,0],[6,2],[4,2],[4,0]]]}}]}
CREATE LAYER bay FROM 'bay.geojson';
> warning: bay.geojson: features with the same name, such as "bay", are one region. To name the regions by another property, add the option id.
SELECT name, side, COUNT(*) FROM t JOIN bay b ON ST_Covers(b, t) GROUP BY name, side;
> name, side, count
> bay, e, 1
> bay, w, 3

# a running query takes a new layer only if its properties keep their types
CREATE LAYER z FROM 'zones.geojson';
CREATE STREAM s WITH (format = 'csv', columns = 'time, lon, lat');
CREATE QUERY q AS SELECT code FROM s JOIN z ON ST_Covers(z, s);
!file new.geojson
| {"type":"FeatureCollection","features":[
| {"type":"Feature","properties":{"code":7,"name":"new"},"geometry":{"type":"Polygon","coordinates":[[[4,0],[6,0],[6,2],[4,2],[4,0]]]}}]}
CREATE OR REPLACE LAYER z FROM 'new.geojson';
!push s
| time,lon,lat
| 2024-01-01 00:10:00,5,1
!rows q 1
> code, note
> 7, exact
SELECT code, COUNT(*) FROM t JOIN z ON ST_Covers(z, t) GROUP BY code;
> code, count
> 7, 1
!file new.geojson
| {"type":"FeatureCollection","features":[
| {"type":"Feature","properties":{"code":"x","name":"new"},"geometry":{"type":"Polygon","coordinates":[[[4,0],[6,0],[6,2],[4,2],[4,0]]]}}]}
CREATE OR REPLACE LAYER z FROM 'new.geojson';
> refused: the new layer z does not suit the query q, since its levels, options or columns differ. Drop the query first
