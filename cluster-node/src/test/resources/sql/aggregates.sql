!file t.csv
| vid,time,lon,lat,speed,driver
| 1,2024-01-01T00:00:30Z,1.5,1,40,bob
| 1,2024-01-01T00:00:00Z,1,1,10,ann
| 1,2024-01-01T00:01:10Z,3,1,20,cy
| 1,2024-01-01T00:02:00Z,3,1.5,40,al
| 2,2024-01-01T00:00:10Z,0.5,0.5,7,dee
| 2,2024-01-01T00:01:20Z,0.5,1,,eve
| 3,2024-01-01T00:00:20Z,1,0.5,,
CREATE STREAM t FROM 't.csv';
CREATE LAYER zones FROM 'zones.geojson';

# Percentiles interpolate, and pass over NULL
SELECT vid, MEDIAN(speed) AS median, PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY speed) AS low,
  PERCENTILE_CONT(0.25) WITHIN GROUP (ORDER BY speed DESC) AS high, PERCENTILE_CONT(0) WITHIN GROUP (ORDER BY speed) AS least,
  PERCENTILE_CONT(1) WITHIN GROUP (ORDER BY speed) AS most FROM t GROUP BY vid;
> vid, median, low, high, least, most
> 1, 30.0, 17.5, 40.0, 10.0, 40.0
> 2, 7.0, 7.0, 7.0, 7.0, 7.0
> 3, NULL, NULL, NULL, NULL, NULL

# Percentiles take times and intervals
SELECT MEDIAN(time) AS middle, MEDIAN(time - TIMESTAMP '2024-01-01 00:00:00') AS after,
  STDDEV_POP(time - TIMESTAMP '2024-01-01 00:00:00') AS spread FROM t WHERE vid = 2;
> middle, after, spread
> 2024-01-01T00:00:45Z, PT45S, PT35S

# An approximate percentile is within 1% of a value, whatever the outliers
SELECT ROUND(APPROX_PERCENTILE(x, 0), 2) AS least, APPROX_PERCENTILE(x, 0.25) AS zero, ROUND(APPROX_PERCENTILE(x, 0.5), 2) AS median,
  ABS(APPROX_PERCENTILE(x, 1) / 1e300 - 1) <= 0.01 AS huge FROM (VALUES (-5.0), (0.0), (20.0), (30.0), (1e300)) v (x);
> least, zero, median, huge
> -5.0, 0.0, 19.89, true

# The spread of a sample needs two values, and that of a population one
SELECT vid, STDDEV(speed) AS s, STDDEV_SAMP(speed) AS samp, ROUND(STDDEV_POP(speed), 3) AS pop, VARIANCE(speed) AS v,
  VAR_SAMP(speed) AS v_samp, VAR_POP(speed) AS v_pop FROM t GROUP BY vid;
> vid, s, samp, pop, v, v_samp, v_pop
> 1, 15.0, 15.0, 12.99, 225.0, 225.0, 168.75
> 2, NULL, NULL, 0.0, NULL, NULL, 0.0
> 3, NULL, NULL, NULL, NULL, NULL, NULL

# Large numbers that lie close together keep their variance
SELECT ROUND(VARIANCE(speed + 1e12), 2) AS v FROM t WHERE vid = 1;
> v
> 225.0

# MIN_BY and MAX_BY give the least value of those with an equal key
SELECT vid, MIN_BY(driver, speed) AS slowest, MAX_BY(driver, speed) AS fastest, MAX_BY(speed, time) AS latest,
  MIN_BY(ST_Point(lon, lat), time) AS origin FROM t GROUP BY vid;
> vid, slowest, fastest, latest, origin
> 1, ann, al, 40, POINT(1 1)
> 2, dee, dee, 7, POINT(0.5 0.5)
> 3, NULL, NULL, NULL, POINT(1 0.5)

# A line follows the time, unless it has an order of its own
SELECT vid, ST_MakeLine(t) AS path, ST_MakeLine(ST_Point(lon, lat) ORDER BY speed DESC) AS by_speed FROM t GROUP BY vid;
> vid, path, by_speed
> 1, LINESTRING(1 1,1.5 1,3 1,3 1.5), LINESTRING(1.5 1,3 1.5,3 1,1 1)
> 2, LINESTRING(0.5 0.5,0.5 1), POINT(0.5 0.5)
> 3, POINT(1 0.5), NULL

# FILTER works with each of them
SELECT MEDIAN(speed) FILTER (WHERE vid = 1) AS median, PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY speed) FILTER (WHERE speed < 15) AS slow,
  ROUND(APPROX_PERCENTILE(speed, 0.5) FILTER (WHERE vid = 2)) AS approx, STDDEV(speed) FILTER (WHERE vid = 1) AS s,
  MAX_BY(driver, time) FILTER (WHERE vid = 2) AS driver, ST_MakeLine(t) FILTER (WHERE vid = 2) AS path FROM t;
> median, slow, approx, s, driver, path
> 30.0, 8.5, 7.0, 15.0, eve, LINESTRING(0.5 0.5,0.5 1)

# Without a row they are NULL
SELECT z.name, MEDIAN(speed) AS median, ROUND(APPROX_PERCENTILE(speed, 1)) AS most, ROUND(STDDEV(speed)) AS s, MAX_BY(driver, time) AS driver,
  ST_MakeLine(t) AS path FROM t RIGHT JOIN zones z ON ST_Covers(z, t) GROUP BY z.name;
> name, median, most, s, driver, path
> east, 30.0, 40.0, 14.0, al, LINESTRING(3 1,3 1.5)
> far, NULL, NULL, NULL, NULL, NULL
> west, 10.0, 40.0, 18.0, eve, LINESTRING(1 1,0.5 0.5,1 0.5,1.5 1,0.5 1)

# Sliding windows unite their panes
SELECT MEDIAN(speed) AS median, ROUND(APPROX_PERCENTILE(speed, 0)) AS least, ROUND(VAR_POP(speed)) AS v, MAX_BY(driver, time) AS driver,
  ST_MakeLine(t) AS path FROM t [WINDOW INTERVAL '2' MINUTE] WHERE vid = 1 EMIT EVERY INTERVAL '1' MINUTE;
> window_start, window_end, median, least, v, driver, path
> 2023-12-31T23:59Z, 2024-01-01T00:01Z, 25.0, 10.0, 225.0, bob, LINESTRING(1 1,1.5 1)
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, 20.0, 10.0, 156.0, cy, LINESTRING(1 1,1.5 1,3 1)
> 2024-01-01T00:01Z, 2024-01-01T00:03Z, 30.0, 20.0, 100.0, al, LINESTRING(3 1,3 1.5)
> 2024-01-01T00:02Z, 2024-01-01T00:04Z, 40.0, 40.0, 0.0, al, POINT(3 1.5)

# Running totals over a file may be exact
SELECT MEDIAN(speed) AS median FROM t [WINDOW UNBOUNDED] WHERE vid = 1 EMIT EVERY INTERVAL '1' MINUTE;
> window_start, window_end, median
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 25.0
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, 20.0
> 2024-01-01T00:00Z, 2024-01-01T00:03Z, 30.0

# A stream's valid range applies as it does to an average
CREATE STREAM ranged FROM 't.csv' WITH (valid_range = '10..30');
SELECT MEDIAN(speed) AS median, MEDIAN(time) AS middle FROM ranged;
> median, middle
> 15.0, 2024-01-01T00:00:30Z

# What keeps every row needs a window on an endless input
CREATE STREAM live WITH (entity = 'vid');
CREATE QUERY q AS SELECT MEDIAN(speed) FROM live [WINDOW UNBOUNDED];
> refused: line 1, column 19: an exact percentile keeps every value, and these never end. Use APPROX_PERCENTILE(x, 0.5), or a window such as [WINDOW INTERVAL '1' HOUR]
CREATE QUERY q AS SELECT ST_MakeLine(live) FROM live [WINDOW UNBOUNDED];
> refused: line 1, column 19: ST_MakeLine keeps every point, and these never end. Use a window such as [WINDOW INTERVAL '1' HOUR]
CREATE QUERY q AS SELECT APPROX_PERCENTILE(speed, 0.5), STDDEV(speed), MAX_BY(vid, speed) FROM live [WINDOW UNBOUNDED];

# None is estimated from a sample
SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY speed) FROM t FRACTION 50%;
> refused: line 1, column 8: PERCENTILE_CONT cannot be estimated from a sample. Drop it or the budget
SELECT STDDEV(speed) FROM t FRACTION 50%;
> refused: line 1, column 8: STDDEV cannot be estimated from a sample. Drop it or the budget

# A wrong call is told the right one
SELECT PERCENTILE_CONT(speed, 0.5) FROM t;
> refused: line 1, column 8: write PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY x)
SELECT PERCENTILE_CONT(85) WITHIN GROUP (ORDER BY speed) FROM t;
> refused: line 1, column 24: a percentile is a constant from 0 to 1, such as 0.95
SELECT APPROX_PERCENTILE(speed, lat) FROM t;
> refused: line 1, column 33: a percentile is a constant from 0 to 1, such as 0.95
SELECT APPROX_PERCENTILE(time, 0.5) FROM t;
> refused: line 1, column 26: APPROX_PERCENTILE is right to 1% of a value, which means nothing for a time. Use MEDIAN or PERCENTILE_CONT, or subtract another time
SELECT VARIANCE(time - time) FROM t;
> refused: line 1, column 22: a number is needed here, but this is an interval. EXTRACT(EPOCH FROM x) gives its seconds
SELECT SUM(speed ORDER BY time) FROM t;
> refused: line 1, column 8: SUM takes no ORDER BY
SELECT MAX_BY(speed) FROM t;
> refused: line 1, column 8: MAX_BY takes 2 arguments
SELECT ST_MakeLine(t, t) FROM t;
> refused: line 1, column 8: ST_MakeLine is an aggregate of one point in each row, as in ST_MakeLine(ST_Point(lon, lat) ORDER BY time)
SELECT ST_MakeLine(ST_Point(x, x)) FROM (VALUES (1), (2)) v (x);
> refused: line 1, column 8: these rows do not have exactly one time to order the points by. Write ST_MakeLine(point ORDER BY x)

# EMIT REALTIME gives a spread for each record, but no percentile
SELECT ROUND(STDDEV(speed), 2) AS s, VAR_POP(speed) AS v FROM t [WINDOW INTERVAL '1' MINUTE] WHERE vid = 1 EMIT REALTIME;
> window_start, window_end, s, v
> 2023-12-31T23:59Z, 2024-01-01T00:00Z, NULL, 0.0
> 2023-12-31T23:59:30Z, 2024-01-01T00:00:30Z, 21.21, 225.0
> 2024-01-01T00:00:10Z, 2024-01-01T00:01:10Z, 14.14, 100.0
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 14.14, 100.0
SELECT MEDIAN(speed) FROM t [WINDOW INTERVAL '1' MINUTE] EMIT REALTIME;
> refused: line 1, column 58: EMIT REALTIME is supported with COUNT, SUM, AVG, MIN, MAX, STDDEV and VARIANCE, without DISTINCT. Use EMIT EVERY INTERVAL '1' SECOND

# They work on a live stream and on its history
CREATE STREAM live WITH (columns = 'vid BIGINT, time TIMESTAMP, lon, lat, speed DOUBLE', entity = 'vid', retention = '30000d', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT MEDIAN(speed) AS median, VARIANCE(speed) AS v, MAX_BY(vid, speed) AS fastest, ST_MakeLine(live) AS path
  FROM live [WINDOW INTERVAL '1' MINUTE];
!push live
| vid,time,lon,lat,speed
| 1,2024-01-01T00:00:00Z,1,1,10
| 2,2024-01-01T00:00:10Z,2,1,30
!push live x20
| vid,time,lon,lat,speed
| 1,2024-01-01T00:01:30Z,3,1,50
!rows q 1
> window_start, window_end, median, v, fastest, path, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 20.0, 200.0, 2, LINESTRING(1 1,2 1), exact
SELECT MEDIAN(speed) AS median, MAX_BY(vid, speed) AS fastest FROM live WHERE time < '2024-01-01 00:01:00';
> median, fastest
> 20.0, 2

