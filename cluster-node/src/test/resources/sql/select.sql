-- Grouping, sorting and the columns of a result, over a file. The third record is on the border of west and east.
!file t.csv
| vid,time,lon,lat,speed,kind
| 1,2024-01-01 00:10:00,1,1,10,cab
| 2,2024-01-01 00:20:00,1,1,20,"b""us"
| 1,2024-01-01 00:40:00,2,1,30,cab
| 3,2024-01-01 01:10:00,3,1,,
| 2,2024-01-01 01:50:00,5,1,50,cab
CREATE STREAM t FROM 't.csv';
CREATE LAYER zones FROM 'zones.geojson';

# aggregates pass over NULL, and a point in two regions counts twice
SELECT z.name, COUNT(*), COUNT(speed), SUM(speed), AVG(speed) FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY z.name;
> name, count, count_speed, sum, avg
> east, 2, 1, 30.0, 30.0
> west, 3, 3, 60.0, 20.0
SELECT borough, COUNT(*), COUNT(DISTINCT vid), MIN(speed), MAX(kind) FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY 1;
> borough, count, count_distinct, min, max
> A, 5, 3, 10, cab

# groups come in the order of their keys, with NULL last
SELECT code, kind, COUNT(*) FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY code, kind;
> code, kind, count
> 1, b"us, 1
> 1, cab, 2
> 2, cab, 1
> 2, NULL, 1
SELECT speed >= 20 AS fast, COUNT(*) FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY fast;
> fast, count
> false, 1
> true, 3
> NULL, 1

# a key may be any expression
SELECT GEOHASH(t, 3) AS cell, COUNT(*) FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY cell;
> cell, count
> s00, 2
> s01, 2
> s04, 1
SELECT DATE_TRUNC('hour', time) AS h, MAX(time) FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY h;
> h, max
> 2024-01-01T00:00Z, 2024-01-01T00:40Z
> 2024-01-01T01:00Z, 2024-01-01T01:10Z
SELECT vid % 2 AS odd, SUM(speed) / COUNT(*) AS share, MAX(speed) - MIN(speed) AS spread FROM t GROUP BY vid % 2;
> odd, share, spread
> 0, 35.0, 30
> 1, 13.333333333333334, 20

# a condition may mix records and regions
SELECT COUNT(*), SUM(speed * code) FROM t JOIN zones z ON ST_Covers(z, t) WHERE code = '2' OR vid = 2;
> count, sum
> 3, 80.0
SELECT COUNT(*) FROM t JOIN zones z ON ST_Covers(z, t) WHERE time < TIMESTAMP '2024-01-01 00:15:00' + INTERVAL '5' MINUTE;
> count
> 1

# without a record there is one total, and no group
SELECT COUNT(*), AVG(speed) FROM t JOIN zones z ON ST_Covers(z, t) WHERE vid = 99;
> count, avg
> 0, NULL
SELECT SUM(speed), MIN(speed), COUNT(DISTINCT vid) FROM t WHERE vid = 99;
> sum, min, count_distinct
> NULL, NULL, 0
SELECT vid, COUNT(*) FROM t WHERE vid = 99 GROUP BY vid;
> vid, count

# HAVING takes the result's columns before the inputs'
SELECT name, AVG(speed) speed FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY name HAVING speed > 25;
> name, speed
> east, 30.0
SELECT vid, COUNT(*) FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY vid HAVING vid > 1 AND vid LIKE '2%';
> vid, count
> 2, 1

# HAVING and ORDER BY may use aggregates that are not shown
SELECT name FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY name ORDER BY COUNT(*) DESC LIMIT 1;
> name
> west
SELECT vid FROM t GROUP BY vid HAVING MAX(speed) > 10 ORDER BY SUM(speed) DESC;
> vid
> 2
> 1

# DISTINCT keeps one of equal rows
SELECT DISTINCT vid FROM t JOIN zones z ON ST_Covers(z, t) ORDER BY vid DESC;
> vid
> 3
> 2
> 1
SELECT DISTINCT vid, kind FROM t;
> vid, kind
> 1, cab
> 2, b"us
> 2, cab
> 3, NULL

# records come in the order of the file
SELECT vid, z.id FROM t JOIN zones z ON ST_Covers(z, t) WHERE speed = 30 OR speed IS NULL;
> vid, id
> 1, west
> 1, east
> 3, east
SELECT vid, speed FROM t LIMIT 3;
> vid, speed
> 1, 10
> 2, 20
> 1, 30
SELECT vid, speed FROM t ORDER BY vid;
> vid, speed
> 1, 10
> 1, 30
> 2, 20
> 2, 50
> 3, NULL
SELECT vid FROM t LIMIT 0;
> vid

# NULL sorts last in both directions, unless asked
SELECT speed FROM t ORDER BY speed;
> speed
> 10
> 20
> 30
> 50
> NULL
SELECT speed FROM t ORDER BY 1 DESC;
> speed
> 50
> 30
> 20
> 10
> NULL
SELECT vid, speed FROM t JOIN zones z ON ST_Covers(z, t) ORDER BY speed DESC NULLS FIRST LIMIT 2;
> vid, speed
> 3, NULL
> 1, 30

# LIMIT BY keeps some rows of each key
SELECT vid, speed FROM t JOIN zones z ON ST_Covers(z, t) ORDER BY time DESC LIMIT 1 BY vid;
> vid, speed
> 3, NULL
> 1, 30
> 2, 20
SELECT name, vid, COUNT(*) AS n FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY name, vid ORDER BY n DESC, vid DESC LIMIT 1 BY name;
> name, vid, n
> west, 1, 2
> east, 3, 1

# columns get names of their own
SELECT * FROM t JOIN zones z ON ST_Covers(z, t) LIMIT 1;
> vid, time, lon, lat, speed, kind, name, borough, code
> 1, 2024-01-01T00:10Z, 1.0, 1.0, 10, cab, west, A, 1
SELECT window_end, COUNT(*), AVG(speed), AVG(t.vid) FROM t [WINDOW 1h];
> window_start, window_end, count, avg_speed, avg_vid
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 3, 20.0, 1.3333333333333333
> 2024-01-01T01:00Z, 2024-01-01T02:00Z, 2, 50.0, 2.5
SELECT z.*, speed AS "Top speed", speed + 1 FROM t JOIN zones z ON ST_Covers(z, t) LIMIT 1;
> name, borough, code, Top speed, speed + 1
> west, A, 1, 10, 11

# keywords and names ignore case, and comments are passed over
select /* all */ Count(*) As N -- of them
from T where SPEED > 10;
> N
> 3

# windows slide, and rank each on its own
SELECT vid, COUNT(*) n FROM t [WINDOW INTERVAL '1' HOUR] GROUP BY vid ORDER BY n DESC LIMIT 1 EMIT EVERY INTERVAL '30' MINUTE;
> window_start, window_end, vid, n
> 2023-12-31T23:30Z, 2024-01-01T00:30Z, 1, 1
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 1, 2
> 2024-01-01T00:30Z, 2024-01-01T01:30Z, 1, 1
> 2024-01-01T01:00Z, 2024-01-01T02:00Z, 2, 1
> 2024-01-01T01:30Z, 2024-01-01T02:30Z, 2, 1

# a window without a record has no row
SELECT COUNT(*) FROM t [WINDOW 20 MINUTES];
> window_start, window_end, count
> 2024-01-01T00:00Z, 2024-01-01T00:20Z, 1
> 2024-01-01T00:20Z, 2024-01-01T00:40Z, 1
> 2024-01-01T00:40Z, 2024-01-01T01:00Z, 1
> 2024-01-01T01:00Z, 2024-01-01T01:20Z, 1
> 2024-01-01T01:40Z, 2024-01-01T02:00Z, 1

# windows of days follow the stream's zone
CREATE STREAM local FROM 't.csv' WITH (time_zone = 'America/New_York');
SELECT COUNT(*), MIN(time) FROM local [WINDOW INTERVAL '1' DAY];
> window_start, window_end, count, min
> 2024-01-01T00:00-05:00, 2024-01-02T00:00-05:00, 5, 2024-01-01T00:10-05:00

# running totals come after each step, or once
SELECT COUNT(*) FROM t [WINDOW UNBOUNDED] SAMPLE INTERVAL '1' HOUR;
> window_start, window_end, count
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 3
> 2024-01-01T00:00Z, 2024-01-01T02:00Z, 5
SELECT vid, SUM(speed) FROM t GROUP BY vid EMIT EVERY 1h;
> window_start, window_end, vid, sum
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 1, 40.0
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 2, 20.0
> 2024-01-01T00:00Z, 2024-01-01T02:00Z, 1, 40.0
> 2024-01-01T00:00Z, 2024-01-01T02:00Z, 2, 70.0
> 2024-01-01T00:00Z, 2024-01-01T02:00Z, 3, NULL
SELECT COUNT(*) FROM t [WINDOW UNBOUNDED];
> count
> 5

# an alert over a file is raised and cleared
SELECT vid, MAX(speed) AS top FROM t [WINDOW 30m] GROUP BY vid HAVING top >= 20 EMIT CHANGES;
> window_start, window_end, vid, top, state
> 2024-01-01T00:00Z, 2024-01-01T00:30Z, 2, 20, raised
> 2024-01-01T00:30Z, 2024-01-01T01:00Z, 1, 30, raised
> 2024-01-01T00:30Z, 2024-01-01T01:00Z, 2, NULL, cleared
> 2024-01-01T01:00Z, 2024-01-01T01:30Z, 1, NULL, cleared
> 2024-01-01T01:30Z, 2024-01-01T02:00Z, 2, 50, raised

# a budget adds bounds to each aggregate that has them
SELECT ROUND(AVG(speed) * 3.6) x, SUM(vid) / COUNT(*) y FROM t HAVING x_low > 1
ERROR WITHIN 3% LATENCY WITHIN 1 SECOND AT CONFIDENCE 90% USING saos;
> x, y, x_low, x_high, sampled, note
> 99.0, 1.8, 99.0, 99.0, 5, exact
SELECT name, COUNT(*) AS n, SUM(speed) AS total FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY name FRACTION 100%;
> name, n, total, n_low, n_high, total_low, total_high, sampled, note
> east, 2, 30.0, 2, 2, 30.0, 30.0, 2, exact
> west, 3, 60.0, 3, 3, 60.0, 60.0, 3, exact
