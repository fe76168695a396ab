-- Queries over queries, on endless relations. Twenty records of vehicle 9, which is in no region, move event time on.
CREATE LAYER zones FROM 'zones.geojson';
CREATE STREAM v WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', entity = 'vid', lateness = '1s', idle = '1h');

# windows of windows, and a union of streams
CREATE STREAM a WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', lateness = '1s', idle = '1h');
CREATE STREAM b WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', lateness = '1s', idle = '1h');
CREATE QUERY peak AS WITH each AS (SELECT z.name, COUNT(*) AS n FROM a [WINDOW 1m] JOIN zones z ON ST_Covers(z, a) GROUP BY z.name)
  SELECT name, MAX(n), SUM(n) FROM each [WINDOW 1h] GROUP BY name;
CREATE QUERY together AS SELECT vid, COUNT(*) FROM (SELECT * FROM a UNION ALL SELECT * FROM b) u [WINDOW 1h] WHERE vid < 9 GROUP BY vid;
!push a b
| time,vid,lon,lat
| 2024-01-01 00:00:05,1,1,1
| 2024-01-01 00:00:06,1,1,1
| 2024-01-01 00:01:05,2,1,1
| 2024-01-01 00:59:05,2,3,1
!push a b x20
| time,vid,lon,lat
| 2024-01-01 01:00:05,9,50,1
!rows peak 2
> window_start, window_end, name, max, sum, note
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, east, 1, 1.0, exact
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, west, 2, 3.0, exact
!rows together 2
> window_start, window_end, vid, count, note
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 1, 4, exact
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 2, 4, exact

# an aggregate over events
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', entity = 'vid', lateness = '1s', idle = '1h', retention = '3650d');
CREATE QUERY q AS SELECT region, event, COUNT(*) FROM EVENTS(s, zones) [WINDOW 1m] GROUP BY region, event;
!push s
| time,vid,lon,lat
| 2024-01-01 00:00:05,1,1.999,1
| 2024-01-01 00:00:06,2,1,1
| 2024-01-01 00:00:15,1,2.001,1
!push s x20
| time,vid,lon,lat
| 2024-01-01 00:01:05,9,50,1
!rows q 3
> window_start, window_end, region, event, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, east, enter, 1, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, west, enter, 2, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, west, exit, 1, exact
SELECT region, event, COUNT(*) FROM EVENTS(s, zones) GROUP BY region, event;
> region, event, count
> east, enter, 1
> west, enter, 2
> west, exit, 1
> warning: 19 fixes dropped as duplicate
> warning: 83% of the fixes are noise. Check the option entity, the option profile and the option time_format, or add the option keep_noise

# vehicles now in each zone
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', entity = 'vid', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT z.name, COUNT(*) FROM s JOIN zones z ON ST_Covers(z, s) WHERE time = NOW GROUP BY z.name EMIT EVERY 1m;
!push s
| time,vid,lon,lat
| 2024-01-01 00:00:05,1,1,1
| 2024-01-01 00:00:06,2,1,1
| 2024-01-01 00:00:07,3,1,1
| 2024-01-01 00:00:15,1,3,1
!push s x20
| time,vid,lon,lat
| 2024-01-01 00:01:05,9,50,1
!rows q 2
> window_start, window_end, name, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, east, 1, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, west, 2, exact

# a stream is joined with any bounded query
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT vid, z.name, b.n FROM s JOIN zones z ON ST_Covers(z, s) JOIN (SELECT borough, COUNT(*) AS n FROM zones GROUP BY 1) b ON b.borough = z.borough
  WHERE vid IN (SELECT id FROM (VALUES (1), (2)) ids(id)) EMIT REALTIME;
!push s
| time,vid,lon,lat
| 2024-01-01 00:00:05,3,1,1
| 2024-01-01 00:00:06,1,1,1
!rows q 1
> vid, name, n, note
> 1, west, 2, exact

# what cannot run on an endless input is refused, with the nearest form that can
CREATE QUERY q AS SELECT vid FROM v [WINDOW 1m];
> refused: line 1, column 37: a WINDOW is not supported without an aggregate. EMIT REALTIME shows each record
CREATE QUERY q AS SELECT MAX(n) FROM (SELECT vid, COUNT(*) AS n FROM v GROUP BY vid) EMIT REALTIME;
> refused: line 1, column 39: a named query is continuous. To follow v from now on, add [WINDOW INTERVAL '1' MINUTE] or [WINDOW UNBOUNDED] after its name
CREATE QUERY q AS SELECT * FROM (SELECT vid FROM v ORDER BY vid LIMIT 3) EMIT REALTIME;
> refused: line 1, column 34: ORDER BY and LIMIT are not supported on the records of an endless stream, only on the groups of a window. For the first rows of each window of a subquery, filter on ROW_NUMBER() OVER (PARTITION BY window_start ORDER BY ...)
CREATE QUERY q AS SELECT vid FROM v UNION SELECT vid FROM v EMIT REALTIME;
> refused: line 1, column 37: UNION and DISTINCT would have to remember every row of an endless input. Use UNION ALL, or DISTINCT with a WINDOW
CREATE QUERY q AS SELECT vid FROM v WHERE lon > (SELECT AVG(lon) FROM v) EMIT REALTIME;
> refused: line 1, column 50: a named query is continuous. To follow v from now on, add [WINDOW INTERVAL '1' MINUTE] or [WINDOW UNBOUNDED] after its name
CREATE QUERY q AS SELECT vid, name FROM v RIGHT JOIN zones z ON ST_Covers(z, v) EMIT REALTIME;
> refused: line 1, column 54: this outer join would wait for the end of an endless input to know which rows have no partner. Use LEFT JOIN from the stream; or RIGHT JOIN a layer, with aggregates grouped by the region's properties
CREATE QUERY q AS SELECT vid, name FROM zones z FULL JOIN v ON vid = code EMIT REALTIME;
> refused: line 1, column 59: this outer join would wait for the end of an endless input to know which rows have no partner. Use LEFT JOIN from the stream; or RIGHT JOIN a layer, with aggregates grouped by the region's properties
CREATE QUERY q AS SELECT name FROM zones;
> refused: a named query needs a Kafka or push stream. Over a file, run this SELECT by itself
