-- Continuous queries over pushed records. Event time follows a jump only when several records agree, so twenty records of
-- vehicle 9, which is in no region, close the windows.
CREATE LAYER zones FROM 'zones.geojson';

# a window is provisional until event time closes it, and later records are late
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '100ms', start = '2023-12-31 23:59:30');
CREATE QUERY q AS SELECT COUNT(*) FROM s [WINDOW 1m];
!push s
| time,vid,lon,lat,speed
| 2023-12-31 23:59:55,1,1,1,1
| 2024-01-01 00:00:05,1,1,1,1
!rows q 1
> window_start, window_end, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, provisional
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:06,1,1,1,1
!rows q 1
> window_start, window_end, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 2, provisional
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:01:01,9,50,1,0
!rows q 2
> window_start, window_end, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 2, exact
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 20, provisional
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:07,1,1,1,1
| 2024-01-01 00:00:08,1,1,1,1
| 2024-01-01 00:01:01,1,1,1,1
!rows q 1
> window_start, window_end, count, note
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 21, provisional
!show 2 query,reason OF REJECTS FOR s
> query, reason
> q, late
> q, late
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:10:00,9,50,1,0
!rows q 2
> window_start, window_end, count, note
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 21, exact
> 2024-01-01T00:10Z, 2024-01-01T00:11Z, 20, provisional

# a record that is out of order within the lateness counts in its own window
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '30s', idle = '1h');
CREATE QUERY q AS SELECT COUNT(*), SUM(speed) FROM s [WINDOW 1m];
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:50,1,1,1,1
| 2024-01-01 00:00:55,1,1,1,2
| 2024-01-01 00:01:10,1,1,1,4
| 2024-01-01 00:00:58,1,1,1,8
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:05:00,9,50,1,0
!rows q 2
> window_start, window_end, count, sum, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 3, 11.0, exact
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 1, 4.0, exact

# a timestamp far ahead does not move the clock
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT COUNT(*) FROM s [WINDOW 1m];
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:01,1,1,1,1
| 2024-01-01 00:00:02,1,1,1,1
| 2031-01-01 00:00:00,1,1,1,1
| 2024-01-01 00:00:03,1,1,1,1
| 2024-01-01 00:00:04,1,1,1,1
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:05:00,9,50,1,0
!rows q 1
> window_start, window_end, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 4, exact

# an alert is raised once, and clears in silence too
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT vid, AVG(speed) v FROM s [WINDOW 1m] GROUP BY vid HAVING v > 50 EMIT CHANGES;
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:01,1,1,1,60
| 2024-01-01 00:00:01,2,1,1,70
| 2024-01-01 00:01:01,1,1,1,80
| 2024-01-01 00:01:01,2,1,1,10
| 2024-01-01 00:01:01,3,1,1,10
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:02:01,9,50,1,0
!rows q 3
> window_start, window_end, vid, v, state, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 60.0, raised, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 2, 70.0, raised, exact
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 2, 10.0, cleared, exact
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:59:00,9,50,1,0
!rows q 1
> window_start, window_end, vid, v, state, note
> 2024-01-01T00:02Z, 2024-01-01T00:03Z, 1, NULL, cleared, exact

# a provisional alert that does not hold is taken back
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '100ms');
CREATE QUERY q AS SELECT vid, AVG(speed) v FROM s [WINDOW 1m] GROUP BY vid HAVING v > 50 EMIT CHANGES;
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:01,1,1,1,60
!rows q 1
> window_start, window_end, vid, v, state, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 60.0, raised, provisional
-- One batch, so that the stream cannot fall idle before the window closes.
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:02,1,1,1,0
| 2024-01-01 00:01:01,9,50,1,0
| 2024-01-01 00:01:01,9,50,1,0
| 2024-01-01 00:01:01,9,50,1,0
| 2024-01-01 00:01:01,9,50,1,0
| 2024-01-01 00:01:01,9,50,1,0
!rows q 1
> window_start, window_end, vid, v, state, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 30.0, cleared, exact

# running totals keep every group
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT vid, SUM(speed), COUNT(DISTINCT lon) FROM s [WINDOW UNBOUNDED] GROUP BY vid EMIT EVERY 1m;
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:01,1,1,1,5
| 2024-01-01 00:00:02,2,1,1,7
| 2024-01-01 00:01:03,1,3,1,1
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:05:00,9,50,1,0
!rows q 4
> window_start, window_end, vid, sum, count_distinct, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 5.0, 1, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 2, 7.0, 1, exact
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, 1, 6.0, 2, exact
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, 2, 7.0, 1, exact

# sliding windows join, rank and keep regions without a record
!file limits.csv
| zone,most
| west,20
| east,50
CREATE TABLE limits FROM 'limits.csv';
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '1h');
CREATE QUERY fastest AS SELECT vid, MAX(speed - most) AS excess
FROM s [WINDOW 2m] JOIN zones z ON ST_Covers(z, s) JOIN limits l ON l.zone = z.name
GROUP BY vid ORDER BY excess DESC LIMIT 1 EMIT EVERY 1m;
CREATE QUERY every_zone AS SELECT name, COUNT(*), AVG(speed) FROM s [WINDOW 2m] RIGHT JOIN zones z ON ST_Covers(z, s) GROUP BY name;
CREATE QUERY whole_sample AS SELECT COUNT(*) AS n FROM s [WINDOW 2m] FRACTION 100%;
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:01,1,1,1,30
| 2024-01-01 00:00:02,2,3,1,55
| 2024-01-01 00:01:03,2,1,1,45
| 2024-01-01 00:01:04,3,7,1,99
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:05:00,9,50,1,0
!rows fastest 3
> window_start, window_end, vid, excess, note
> 2023-12-31T23:59Z, 2024-01-01T00:01Z, 1, 10, exact
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, 2, 25, exact
> 2024-01-01T00:01Z, 2024-01-01T00:03Z, 2, 25, exact
!rows every_zone 3
> window_start, window_end, name, count, avg, note
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, east, 1, 55.0, exact
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, far, 0, NULL, exact
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, west, 2, 37.5, exact
!rows whole_sample 1
> window_start, window_end, n, n_low, n_high, sampled, note
> 2024-01-01T00:00Z, 2024-01-01T00:02Z, 4, 4, 4, 4, exact

# a JSON stream gives its declared columns in their types
CREATE STREAM j WITH (columns = 'vid BIGINT, ts TIMESTAMP, lon, lat, tag VARCHAR, pos.ok BOOLEAN');
CREATE QUERY q AS SELECT j.*, name FROM j LEFT JOIN zones z ON ST_Covers(z, j) EMIT REALTIME;
!push j
| lat,lon,ts,vid,tag,pos.ok
| 1,1.5,2024-01-01T00:00:00Z,'9007199254740993',12,true
| 1,7,1704067200000,,,
!rows q 2
> vid, ts, lon, lat, tag, pos.ok, name, note
> 9007199254740993, 2024-01-01T00:00Z, 1.5, 1.0, '12', true, west, exact
> NULL, 2024-01-01T00:00Z, 7.0, 1.0, NULL, NULL, NULL, exact

# a query starts with the next record, or with the earliest that the stream still has
CREATE STREAM latest WITH (columns = 'n BIGINT');
CREATE STREAM earliest WITH (columns = 'n BIGINT', start = 'earliest');
!push latest earliest
| n
| 1
CREATE QUERY a AS SELECT n FROM latest;
CREATE QUERY b AS SELECT n FROM earliest;
!push latest earliest
| n
| 2
!rows a 1
> n, note
> 2, exact
!rows b 2
> n, note
> 1, exact
> 2, exact

# a record without a position or a time is rejected, and one with an unknown column is refused
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT COUNT(*) FROM s [WINDOW 1m];
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:01,1,1,1,1
| 2024-01-01 00:00:02,1,,1,1
| soon,1,1,1,1
!push s
| time,sped
| 2024-01-01 00:00:03,1
> refused: the stream s has no column "sped". The columns are time, vid, lon, lat, speed (the first 0 records were acknowledged). None of the others was stored
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:05:00,9,50,1,0
!rows q 1
> window_start, window_end, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, exact
!show 2 query,reason OF REJECTS FOR s
> query, reason
> q, missing_coordinate
> q, bad_time

# a replaced query goes back to the first window that was not emitted
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT COUNT(*) FROM s [WINDOW 1m];
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:01,1,1,1,1
| 2024-01-01 00:00:02,1,1,1,2
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:01:05,1,1,1,4
!rows q 1
> window_start, window_end, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 2, exact
CREATE OR REPLACE QUERY q AS SELECT SUM(speed) FROM s [WINDOW 1m];
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:01:06,1,1,1,8
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:05:00,9,50,1,0
!rows q 1
> window_start, window_end, sum, note
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 88.0, exact

# a window that has met two versions of a layer says so
CREATE LAYER z FROM 'zones.geojson';
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT REGION_ID(z), COUNT(*) FROM s [WINDOW 1m] JOIN z ON ST_Covers(z, s) GROUP BY 1;
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:01,1,1,1,1
| 2024-01-01 00:00:02,1,1,1,1
| 2024-01-01 00:01:05,1,1,1,1
| 2024-01-01 00:01:05,1,1,1,1
| 2024-01-01 00:01:05,1,1,1,1
| 2024-01-01 00:01:05,1,1,1,1
| 2024-01-01 00:01:05,1,1,1,1
!rows q 1
> window_start, window_end, region_id, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, west, 2, exact
!file moved.csv
| name,wkt
| moved,"POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))"
CREATE OR REPLACE LAYER z FROM 'moved.csv';
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:01:06,1,1,1,1
| 2024-01-01 00:02:06,1,1,1,1
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:05:00,9,50,1,0
!rows q 3
> window_start, window_end, region_id, count, note
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, moved, 1, exact|layer_changed
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, west, 5, exact|layer_changed
> 2024-01-01T00:02Z, 2024-01-01T00:03Z, moved, 1, exact
