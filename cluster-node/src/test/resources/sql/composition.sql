-- Queries over queries, on bounded relations.
CREATE LAYER zones FROM 'zones.geojson';
!file t.csv
| vid,time,lon,lat,to_lon,to_lat,fare
| 1,2024-01-01 00:10:00,1,1,3,1,10
| 1,2024-01-01 00:20:00,3,1,1,1,20
| 2,2024-01-01 01:10:00,1,1,3,1,30
| 3,2024-01-01 01:20:00,1,1,50,1,
| 3,2024-01-02 01:30:00,50,1,11,1,40
!file l.csv
| vid,most
| 1,15
| 4,5
| ,7
CREATE STREAM t FROM 't.csv' WITH (entity = 'vid');
CREATE TABLE l FROM 'l.csv';

# a SELECT needs no FROM, and VALUES is a relation
SELECT 1 + 1 AS two, 'a' || 'b' AS ab;
> two, ab
> 2, ab
SELECT a, b FROM (VALUES (2, 'y'), (1, NULL)) v(a, b) ORDER BY a;
> a, b
> 1, NULL
> 2, y
SELECT label, COUNT(*) FROM t JOIN (VALUES (1, 'one'), (3, 'three')) v(id, label) ON v.id = t.vid GROUP BY label;
> label, count
> one, 2
> three, 2

# a layer or a table by itself
SELECT name, borough FROM zones ORDER BY name;
> name, borough
> east, A
> far, B
> west, A
SELECT borough, COUNT(*), ROUND(SUM(ST_Area(geometry)) / 1e9) AS size FROM zones GROUP BY borough;
> borough, count, size
> A, 2, 98.0
> B, 1, 49.0
SELECT * FROM l ORDER BY most;
> vid, most
> 4, 5
> NULL, 7
> 1, 15
SELECT name FROM zones z WHERE ST_Covers(z, ST_Point(3, 1));
> name
> east

# subqueries and WITH keep the roles that they select
SELECT z.name, COUNT(*) FROM (SELECT * FROM t WHERE fare > 10) s JOIN zones z ON ST_Covers(z, s) GROUP BY z.name;
> name, count
> east, 1
> west, 1
WITH a AS (SELECT vid, time, fare * 2 AS twice FROM t) SELECT SUM(twice) FROM a [WINDOW 1h];
> window_start, window_end, sum
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 60.0
> 2024-01-01T01:00Z, 2024-01-01T02:00Z, 60.0
> 2024-01-02T01:00Z, 2024-01-02T02:00Z, 80.0
WITH a AS (SELECT vid FROM t) SELECT COUNT(*) FROM a [WINDOW 1h];
> window_start, window_end, count
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 2
> 2024-01-01T01:00Z, 2024-01-01T02:00Z, 2
> 2024-01-02T01:00Z, 2024-01-02T02:00Z, 1
WITH a AS (SELECT vid FROM t) SELECT COUNT(*) FROM a JOIN zones z ON ST_Covers(z, a);
> refused: line 1, column 83: a is a relation without a position or shape. For one, select both lon and lat, or geometry
WITH a(id, n) AS (SELECT vid, COUNT(*) FROM t GROUP BY vid), b AS (SELECT MAX(n) AS top FROM a) SELECT id FROM a JOIN b ON n = top ORDER BY id;
> id
> 1
> 3
SELECT * FROM (SELECT vid, fare FROM t ORDER BY fare DESC LIMIT 2) ORDER BY vid;
> vid, fare
> 2, 30
> 3, 40
SELECT * FROM (SELECT vid, fare FROM t ORDER BY fare DESC LIMIT 2) WHERE vid = 1;
> vid, fare

# the bounds of a window are columns of a subquery
SELECT window_start, n FROM (SELECT COUNT(*) AS n FROM t [WINDOW 1h]) WHERE n > 1 ORDER BY 1;
> window_start, n
> 2024-01-01T00:00Z, 2
> 2024-01-01T01:00Z, 2
SELECT MAX(n), SUM(n) FROM (SELECT COUNT(*) AS n FROM t [WINDOW 1h]) h [WINDOW 1d];
> window_start, window_end, max, sum
> 2024-01-01T00:00Z, 2024-01-02T00:00Z, 2, 4.0
> 2024-01-02T00:00Z, 2024-01-03T00:00Z, 1, 1.0

# several layers and positions
SELECT o.name, d.name, COUNT(*), AVG(fare) FROM t JOIN zones o ON ST_Covers(o, t) JOIN zones d ON ST_Covers(d, ST_Point(to_lon, to_lat)) GROUP BY 1, 2;
> name, d_name, count, avg
> east, west, 1, 20.0
> west, east, 2, 20.0
SELECT vid, o.name AS origin, d.name AS destination FROM t LEFT JOIN zones o ON ST_Covers(o, t) LEFT JOIN zones d ON ST_Covers(d, ST_Point(to_lon, to_lat)) ORDER BY time;
> vid, origin, destination
> 1, west, east
> 1, east, west
> 2, west, east
> 3, west, NULL
> 3, NULL, far
SELECT z.name, fare FROM t RIGHT JOIN zones z ON ST_Covers(z, t) ORDER BY 1, 2;
> name, fare
> east, 20
> far, NULL
> west, 10
> west, 30
> west, NULL
SELECT a.name, b.name FROM zones a JOIN zones b ON ST_Intersects(a, b) AND a.name < b.name;
> name, b_name
> east, west
SELECT s.name, COUNT(*) FROM t JOIN (SELECT name, geometry FROM zones WHERE name <> 'east') s ON ST_Covers(s, t) GROUP BY 1;
> name, count
> west, 3

# a RIGHT JOIN of a layer that is not simply grouped by region is that of standard SQL
SELECT z.name, vid, COUNT(fare) FROM zones z LEFT JOIN t ON ST_Covers(z, t) GROUP BY 1, 2 ORDER BY 1, 2;
> name, vid, count
> east, 1, 1
> far, NULL, 0
> west, 1, 1
> west, 2, 1
> west, 3, 0
SELECT borough, MAX(z.name), COUNT(vid) FROM t RIGHT JOIN zones z ON ST_Covers(z, t) GROUP BY 1 ORDER BY 1;
> borough, max, count
> A, west, 4
> B, far, 0
SELECT z.name, vid, COUNT(*) FROM t [WINDOW 1h] RIGHT JOIN zones z ON ST_Covers(z, t) GROUP BY 1, 2;
> refused: line 1, column 1: with windows or a budget, the RIGHT JOIN of a layer must be the only join, with aggregates of records grouped by nothing but the region's properties. Else aggregate in a subquery, and join the layer to that

# joins of every kind
SELECT t.vid, fare FROM t JOIN l ON most > fare;
> vid, fare
> 1, 10
SELECT t.vid, l.vid, most FROM t FULL JOIN l ON l.vid = t.vid ORDER BY 1, 2, 3;
> vid, l_vid, most
> 1, 1, 15
> 1, 1, 15
> 2, NULL, NULL
> 3, NULL, NULL
> 3, NULL, NULL
> NULL, 4, 5
> NULL, NULL, 7
SELECT COUNT(*) FROM t CROSS JOIN l;
> count
> 15
SELECT COUNT(*) FROM t, l WHERE t.vid = l.vid;
> refused: line 1, column 23: unexpected ",". Relations are joined with JOIN, as in FROM a JOIN b ON a.id = b.id, or for every pair with CROSS JOIN.
SELECT l.vid, COUNT(fare) FROM l LEFT JOIN t ON t.vid = l.vid AND fare > 10 GROUP BY 1;
> vid, count
> 1, 1
> 4, 0
> NULL, 0
SELECT a.vid, b.fare - a.fare AS rise FROM t a JOIN t b ON a.vid = b.vid AND a.time < b.time ORDER BY 1;
> vid, rise
> 1, 10
> 3, NULL

# UNION ALL keeps equal rows, and UNION does not
SELECT vid FROM t UNION ALL SELECT vid FROM l ORDER BY 1;
> vid
> 1
> 1
> 1
> 2
> 3
> 3
> 4
> NULL
SELECT vid FROM t UNION SELECT vid FROM l ORDER BY 1;
> vid
> 1
> 2
> 3
> 4
> NULL
SELECT vid, fare FROM t UNION ALL SELECT vid FROM l;
> refused: line 1, column 35: this has 1 column, but the first has 2
SELECT time FROM t UNION ALL SELECT 1;
> refused: line 1, column 30: a time is needed here, but this is a number. CAST converts it
SELECT COUNT(*) FROM (SELECT time, lon, lat FROM t UNION ALL SELECT time, to_lon, to_lat FROM t) u JOIN zones z ON ST_Covers(z, u);
> count
> 8

# subqueries as values
SELECT vid FROM t WHERE fare > (SELECT AVG(fare) FROM t) ORDER BY 1;
> vid
> 2
> 3
SELECT vid, vid IN (SELECT vid FROM l) AS known FROM t GROUP BY vid;
> vid, known
> 1, true
> 2, NULL
> 3, NULL
SELECT COUNT(*) FROM t WHERE vid NOT IN (SELECT vid FROM l);
> count
> 0
SELECT COUNT(*) FROM t WHERE vid NOT IN (SELECT vid FROM l WHERE vid IS NOT NULL);
> count
> 3
SELECT EXISTS (SELECT 1 FROM l WHERE most > 99) AS none, (SELECT most FROM l WHERE vid = 9) AS absent;
> none, absent
> false, NULL
SELECT (SELECT most FROM l);
> failed: a subquery that stands for one value gives 3 rows. Add an aggregate or LIMIT 1, or use IN
SELECT vid FROM t WHERE EXISTS (SELECT 1 FROM l WHERE l.vid = t.vid);
> refused: line 1, column 63: no relation here is called t. Known are l. A subquery cannot see the query around it; join it in FROM.

# EARLIER reads a file again
SELECT COUNT(*) AS n, EARLIER(COUNT(*), INTERVAL '1' DAY) AS before FROM t [WINDOW 1h];
> window_start, window_end, n, before
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 2, 0
> 2024-01-01T01:00Z, 2024-01-01T02:00Z, 2, 0
> 2024-01-02T00:00Z, 2024-01-02T01:00Z, 0, 2
> 2024-01-02T01:00Z, 2024-01-02T02:00Z, 1, 2

# a table function reads any relation, and any query reads it
SELECT event, COUNT(*) FROM EVENTS((SELECT * FROM t WHERE vid = 1), zones, keep_noise = TRUE) GROUP BY event;
> event, count
> enter, 2
> exit, 1
WITH moved AS (SELECT vid, time, to_lon AS lon, to_lat AS lat FROM t) SELECT entity, region FROM EVENTS(moved, zones, keep_noise = TRUE) WHERE event = 'enter' ORDER BY time, region;
> entity, region
> 1, east
> 1, west
> 2, east
> 3, far
SELECT z.borough, COUNT(*) FROM zones z JOIN EVENTS(t, zones, keep_noise = TRUE) e ON ST_Covers(z, e) GROUP BY 1;
> borough, count
> A, 5

# what is computed from estimates says so
SELECT MAX(n) > 0 AS some FROM (SELECT vid, COUNT(*) AS n FROM t GROUP BY vid FRACTION 100%);
> some, note
> true, from_estimates
