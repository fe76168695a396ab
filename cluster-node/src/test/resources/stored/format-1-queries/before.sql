-- Four vehicles report every ten seconds. 1 crosses from west to east after the stop, 2 halts in east, 3 falls silent in
-- west, and 4 is in no region. The stop comes at 08:02:24, in the third window of a minute.
CREATE LAYER zones FROM 'zones.geojson';
!file limits.csv
| zone,most,road
| west,30,street
| east,45,avenue
CREATE TABLE limits FROM 'limits.csv';
CREATE STREAM v WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, line, riders', entity = 'vid',
                      index = 'line', lateness = '5s', idle = '1h', retention = '36000d');
CREATE STREAM ships WITH (columns = 'mmsi, time, lon, lat', entity = 'mmsi', lateness = '5s', idle = '1h');

-- The same aggregates in two orders, so that state which is read in the wrong order shows.
CREATE QUERY forwards AS SELECT z.name, SUM(speed), AVG(riders), COUNT(*), MIN(speed), MAX(riders), COUNT(DISTINCT riders)
  FROM v [WINDOW 1m] JOIN zones z ON ST_Covers(z, v) GROUP BY z.name;
CREATE QUERY backwards AS SELECT COUNT(DISTINCT riders), MAX(riders), MIN(speed), COUNT(*), AVG(riders), SUM(speed), z.name
  FROM v [WINDOW 1m] JOIN zones z ON ST_Covers(z, v) GROUP BY z.name;
CREATE QUERY alike AS SELECT MAX(speed) a, SUM(riders) b, MIN(riders) c, COUNT(speed) d, SUM(speed) e, MAX(time) f, COUNT(DISTINCT line) g,
  MIN(line) h, COUNT(DISTINCT vid) i, SUM(speed * riders) j, AVG(speed) / MAX(riders) k FROM v [WINDOW 1m];
CREATE QUERY hidden AS SELECT vid, AVG(speed) FROM v [WINDOW 1m] WHERE speed > 10 GROUP BY vid
  HAVING SUM(riders) > 8 AND MIN(speed) < 75 ORDER BY MAX(speed) DESC LIMIT 2;

-- Keys of every type, and in another order than the items.
CREATE QUERY keyed AS SELECT speed > 50 AS fast, line, GEOHASH(v, 3) AS cell, DATE_TRUNC('hour', time) AS hour, FLOOR(lon) / 2 AS half, COUNT(*)
  FROM v [WINDOW 3m] GROUP BY hour, half, cell, line, fast;
CREATE QUERY lines AS SELECT DISTINCT line FROM v [WINDOW 3m];
CREATE QUERY sliding AS SELECT line, COUNT(DISTINCT riders), SUM(speed), MAX(speed) FROM v [WINDOW 2m] WHERE line IS NOT NULL GROUP BY line EMIT EVERY 1m;

-- Joins.
CREATE QUERY speeding AS SELECT l.road, COUNT(*), MAX(speed - l.most), SUM(l.most)
  FROM v [WINDOW 1m] JOIN zones z ON ST_Covers(z, v) JOIN limits l ON l.zone = z.name WHERE speed > l.most GROUP BY l.road;
CREATE QUERY left_join AS SELECT z.borough, z.code, COUNT(*), AVG(speed) FROM v [WINDOW 1m] LEFT JOIN zones z ON ST_Covers(z, v) GROUP BY z.borough, z.code;
CREATE QUERY right_join AS SELECT z.name, COUNT(*), SUM(speed) FROM v [WINDOW 1m] RIGHT JOIN zones z ON ST_Covers(z, v) GROUP BY z.name;
CREATE QUERY nearby AS SELECT REGION_ID(z), COUNT(*) FROM v [WINDOW 1m] JOIN zones z ON ST_DWithin(z, v, 150) GROUP BY 1;

-- Budgets. So few records are all kept for an error budget.
CREATE QUERY budget AS SELECT z.name, AVG(speed) a, COUNT(*) n, SUM(riders) s FROM v [WINDOW 1m] JOIN zones z ON ST_Covers(z, v) GROUP BY z.name ERROR WITHIN 1% SEED 1;

-- Running totals, and alerts that are raised at the stop.
CREATE QUERY totals AS SELECT line, COUNT(*), SUM(speed), MIN(speed), COUNT(DISTINCT vid) FROM v [WINDOW UNBOUNDED] GROUP BY line EMIT EVERY 1m;
CREATE QUERY alert AS SELECT vid, AVG(speed) AS s FROM v [WINDOW 1m] GROUP BY vid HAVING s > 30 OR MAX(speed) < 35 AND COUNT(*) > 1 AND vid = 3 EMIT CHANGES;

-- Shared plans.
CREATE QUERY line_a AS SELECT vid, MAX(speed), SUM(riders), COUNT(DISTINCT riders) FROM v [WINDOW 1m] WHERE line = 'A' GROUP BY vid;
CREATE QUERY line_ab AS SELECT vid, MAX(speed), SUM(riders), COUNT(DISTINCT riders) FROM v [WINDOW 1m] WHERE line IN ('A', 'B') GROUP BY vid;
CREATE QUERY count_1 AS SELECT COUNT(*), AVG(speed) FROM v [WINDOW 1m] WHERE vid = 1;
CREATE QUERY count_23 AS SELECT COUNT(*), AVG(speed) FROM v [WINDOW 1m] WHERE vid IN (2, 3);
CREATE QUERY alert_1 AS SELECT AVG(speed) AS s FROM v [WINDOW 1m] WHERE vid = 1 HAVING s > 30 EMIT CHANGES;
CREATE QUERY alert_2 AS SELECT AVG(speed) AS s FROM v [WINDOW 1m] WHERE vid = 2 HAVING s > 30 EMIT CHANGES;
CREATE QUERY crowded_1 AS SELECT time, speed FROM v WHERE vid = 1 AND riders > 3;
CREATE QUERY crowded_2 AS SELECT time, speed FROM v WHERE vid = 2 AND riders > 3;

-- The latest record of each entity. Vehicle 3 sends nothing after the stop.
CREATE QUERY everyone AS SELECT riders, vid, line, time, speed, lon FROM v WHERE time = NOW EMIT EVERY 1m;
CREATE QUERY where_2 AS SELECT lon, time FROM v WHERE vid = 2 AND time = NOW EMIT EVERY 1m;
CREATE QUERY where_3 AS SELECT lon, time FROM v WHERE vid = 3 AND time = NOW EMIT EVERY 1m;
CREATE QUERY compared AS SELECT line, EARLIER(SUM(speed), INTERVAL '2' MINUTE) AS was, SUM(speed) AS total, EARLIER(COUNT(*), INTERVAL '2' MINUTE) AS n_was,
  MAX(riders) FROM v [WINDOW 1m] WHERE line IS NOT NULL GROUP BY line;

-- Tracks, one entity to a query, since the rows of different entities have no order. The ship's id has no declared type.
CREATE QUERY visits_1 AS SELECT time, event, region, cause, riders FROM EVENTS(v, zones, dwell = '150s', expire = '30m') WHERE entity = 1;
CREATE QUERY visits_3 AS SELECT time, event, region, cause, line FROM EVENTS(v, zones, dwell = '2m', expire = '30m') WHERE entity = 3;
CREATE QUERY route_1 AS SELECT time, lon, lat, speed, heading, labels, regions FROM SYNOPSIS(v, zones, profile = 'road', max_error = '20m') WHERE entity = 1;
CREATE QUERY route_2 AS SELECT time, lon, labels FROM SYNOPSIS(v, profile = 'road') WHERE entity = 2;
CREATE QUERY ship_visits AS SELECT time, event, region, cause FROM EVENTS(ships, zones);
CREATE QUERY ship_route AS SELECT time, lon, lat, labels FROM SYNOPSIS(ships, profile = 'vessel', max_error = '50m');

-- The query since reads these records from Parquet.
!push v
| vid,time,lon,lat,speed,line,riders
| 1,2024-03-04 08:00:01,1.99,1,56.75,A,5
| 2,2024-03-04 08:00:02,3,1,74.25,B,0
| 3,2024-03-04 08:00:03,1,1,20.25,A,2
| 4,2024-03-04 08:00:04,7,1,84.5,,5
| 1,2024-03-04 08:00:11,1.9906,1,47.25,A,4
| 2,2024-03-04 08:00:12,3.001,1,,B,4
| 3,2024-03-04 08:00:13,1.001,1,19,A,2
| 4,2024-03-04 08:00:14,7,1,98.75,,1
| 1,2024-03-04 08:00:21,1.9912,1,,A,1
| 2,2024-03-04 08:00:22,3.002,1,,B,5
| 3,2024-03-04 08:00:23,1.002,1,26.75,A,3
| 4,2024-03-04 08:00:24,7,1,72.75,,0
| 1,2024-03-04 08:00:31,1.9918,1,56.25,A,1
| 2,2024-03-04 08:00:32,3.003,1,,B,3
| 3,2024-03-04 08:00:33,1.003,1,8.5,A,5
| 4,2024-03-04 08:00:34,7,1,74.25,,4
| 1,2024-03-04 08:00:41,1.9924,1,59.75,A,4
| 2,2024-03-04 08:00:42,3.004,1,53.25,B,4
| 3,2024-03-04 08:00:43,1.004,1,31,A,0
| 4,2024-03-04 08:00:44,7,1,83.25,,5
| 1,2024-03-04 08:00:51,1.993,1,55.25,A,4
| 2,2024-03-04 08:00:52,3.005,1,51.75,B,5
| 3,2024-03-04 08:00:53,1.005,1,11,A,5
| 4,2024-03-04 08:00:54,7,1,81.5,,5
| 1,2024-03-04 08:01:01,1.9936,1,49.75,A,0
| 2,2024-03-04 08:01:02,3.006,1,71.25,B,2
| 3,2024-03-04 08:01:03,1.006,1,23.25,A,4
| 4,2024-03-04 08:01:04,7,1,82,,3
| 1,2024-03-04 08:01:11,1.9942,1,,A,0
| 2,2024-03-04 08:01:12,3.007,1,77.25,B,0
| 3,2024-03-04 08:01:13,1.007,1,29.5,A,4
| 4,2024-03-04 08:01:14,7,1,87.5,,1
!stored
CREATE QUERY since AS SELECT line, COUNT(*), SUM(speed) FROM v [WINDOW 3m] GROUP BY line SINCE TIMESTAMP '2024-03-04 08:00:00';
!push v
| vid,time,lon,lat,speed,line,riders
| 1,2024-03-04 08:01:21,1.9948,1,48.75,A,0
| 2,2024-03-04 08:01:22,3.007,1,81.75,B,2
| 3,2024-03-04 08:01:23,1.008,1,28,A,0
| 4,2024-03-04 08:01:24,7,1,81.75,,1
| 1,2024-03-04 08:01:31,1.9954,1,54.5,A,3
| 2,2024-03-04 08:01:32,3.007,1,80.75,B,1
| 3,2024-03-04 08:01:33,1.009,1,10.25,A,3
| 4,2024-03-04 08:01:34,7,1,81.5,,1
| 1,2024-03-04 08:01:41,1.996,1,47,A,4
| 2,2024-03-04 08:01:42,3.007,1,,B,2
| 3,2024-03-04 08:01:43,1.01,1,30.5,A,2
| 4,2024-03-04 08:01:44,7,1,95.25,,0
| 1,2024-03-04 08:01:51,1.9966,1,47.75,A,4
| 2,2024-03-04 08:01:52,3.007,1,73,B,4
| 3,2024-03-04 08:01:53,1.011,1,5.75,A,2
| 4,2024-03-04 08:01:54,7,1,91.25,,2
| 1,2024-03-04 08:02:01,1.9972,1,47.25,A,4
| 2,2024-03-04 08:02:02,3.007,1,81.25,B,5
| 3,2024-03-04 08:02:03,1.012,1,26.75,A,3
| 4,2024-03-04 08:02:04,7,1,75,,3
| 1,2024-03-04 08:02:11,1.9978,1,41.25,A,2
| 2,2024-03-04 08:02:12,3.007,1,82.75,B,5
| 3,2024-03-04 08:02:13,1.013,1,27.5,A,1
| 4,2024-03-04 08:02:14,7,1,86.5,,2
| 1,2024-03-04 08:02:21,1.9984,1,,A,0
| 2,2024-03-04 08:02:22,3.007,1,58.25,B,4
| 4,2024-03-04 08:02:24,7,1,83.25,,1
!push ships
| mmsi,time,lon,lat
| 219021240,2024-03-04 08:00:00,1.9925,1
| 219021240,2024-03-04 08:00:20,1.9935,1
| 219021240,2024-03-04 08:00:40,1.9945,1
| 219021240,2024-03-04 08:01:00,1.9955,1
| 219021240,2024-03-04 08:01:20,1.9965,1
| 219021240,2024-03-04 08:01:40,1.9975,1
| 219021240,2024-03-04 08:02:00,1.9985,1
| 219021240,2024-03-04 08:02:20,1.9995,1

!rows forwards 4
> window_start, window_end, name, sum, avg, count, min, max, count_distinct, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, east, 179.25, 3.5, 6, 51.75, 5, 4, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, west, 391.75, 3.0, 12, 8.5, 5, 6, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, east, 384.0, 1.8333333333333333, 6, 71.25, 4, 4, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, west, 375.0, 2.1666666666666665, 12, 5.75, 4, 4, exact
!rows backwards 4
> window_start, window_end, count_distinct, max, min, count, avg, sum, name, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 4, 5, 51.75, 6, 3.5, 179.25, east, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 6, 5, 8.5, 12, 3.0, 391.75, west, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 4, 4, 71.25, 6, 1.8333333333333333, 384.0, east, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 4, 4, 5.75, 12, 2.1666666666666665, 375.0, west, exact
!rows alike 2
> window_start, window_end, a, b, c, d, e, f, g, h, i, j, k, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 98.75, 77.0, 0, 20, 1066.0, 2024-03-04T08:00:54Z, 2, A, 4, 3359.0, 10.66, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 95.25, 45.0, 0, 22, 1278.25, 2024-03-04T08:01:54Z, 2, A, 4, 2214.75, 14.525568181818182, exact
!rows hidden 4
> window_start, window_end, vid, avg, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 4, 82.5, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 2, 59.75, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 2, 76.8, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 1, 49.55, exact
!rows sliding 4
> window_start, window_end, line, count_distinct, sum, max, note
> 2024-03-04T07:59Z, 2024-03-04T08:01Z, A, 6, 391.75, 59.75, exact
> 2024-03-04T07:59Z, 2024-03-04T08:01Z, B, 4, 179.25, 74.25, exact
> 2024-03-04T08:00Z, 2024-03-04T08:02Z, A, 6, 766.75, 59.75, exact
> 2024-03-04T08:00Z, 2024-03-04T08:02Z, B, 6, 563.25, 81.75, exact
!rows speeding 4
> window_start, window_end, road, count, max, sum, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, avenue, 3, 29.25, 135.0, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, street, 6, 29.75, 180.0, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, avenue, 5, 36.75, 225.0, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, street, 6, 24.5, 180.0, exact
!rows left_join 6
> window_start, window_end, borough, code, count, avg, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, A, 1, 12, 35.61363636363637, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, A, 2, 6, 59.75, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, NULL, NULL, 6, 82.5, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, A, 1, 12, 34.09090909090909, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, A, 2, 6, 76.8, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, NULL, NULL, 6, 86.54166666666667, exact
!rows right_join 6
> window_start, window_end, name, count, sum, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, east, 6, 179.25, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, far, 0, NULL, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, west, 12, 391.75, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, east, 6, 384.0, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, far, 0, NULL, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, west, 12, 375.0, exact
!rows nearby 4
> window_start, window_end, region_id, count, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, east, 6, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, west, 12, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, east, 6, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, west, 12, exact
!rows budget 4
> window_start, window_end, name, a, n, s, a_low, a_high, n_low, n_high, s_low, s_high, sampled, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, east, 59.75, 6, 21.0, 59.75, 59.75, 6, 6, 21.0, 21.0, 6, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, west, 35.61363636363637, 12, 36.0, 35.61363636363637, 35.61363636363637, 12, 12, 36.0, 36.0, 12, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, east, 76.8, 6, 11.0, 76.8, 76.8, 6, 6, 11.0, 11.0, 6, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, west, 34.09090909090909, 12, 26.0, 34.09090909090909, 34.09090909090909, 12, 12, 26.0, 26.0, 12, exact
!rows totals 6
> window_start, window_end, line, count, sum, min, count_distinct, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, A, 12, 391.75, 8.5, 2, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, B, 6, 179.25, 51.75, 1, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, NULL, 6, 495.0, 72.75, 1, exact
> 2024-03-04T08:00Z, 2024-03-04T08:02Z, A, 24, 766.75, 5.75, 2, exact
> 2024-03-04T08:00Z, 2024-03-04T08:02Z, B, 12, 563.25, 51.75, 1, exact
> 2024-03-04T08:00Z, 2024-03-04T08:02Z, NULL, 12, 1014.25, 72.75, 1, exact
!rows alert 4
> window_start, window_end, vid, s, state, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 1, 55.05, raised, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 2, 59.75, raised, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 3, 19.416666666666668, raised, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 4, 82.5, raised, exact
!rows line_a 4
> window_start, window_end, vid, max, sum, count_distinct, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 1, 59.75, 19.0, 3, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 3, 31, 17.0, 4, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 1, 54.5, 11.0, 3, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 3, 30.5, 15.0, 4, exact
!rows line_ab 6
> window_start, window_end, vid, max, sum, count_distinct, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 1, 59.75, 19.0, 3, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 2, 74.25, 21.0, 4, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 3, 31, 17.0, 4, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 1, 54.5, 11.0, 3, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 2, 81.75, 11.0, 4, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 3, 30.5, 15.0, 4, exact
!rows count_1 2
> window_start, window_end, count, avg, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 6, 55.05, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 6, 49.55, exact
!rows count_23 2
> window_start, window_end, count, avg, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 12, 32.861111111111114, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 12, 46.47727272727273, exact
!rows alert_1 1
> window_start, window_end, s, state, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 55.05, raised, exact
!rows alert_2 1
> window_start, window_end, s, state, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 59.75, raised, exact
!rows crowded_1 7
> time, speed, note
> 2024-03-04T08:00:01Z, 56.75, exact
> 2024-03-04T08:00:11Z, 47.25, exact
> 2024-03-04T08:00:41Z, 59.75, exact
> 2024-03-04T08:00:51Z, 55.25, exact
> 2024-03-04T08:01:41Z, 47, exact
> 2024-03-04T08:01:51Z, 47.75, exact
> 2024-03-04T08:02:01Z, 47.25, exact
!rows crowded_2 8
> time, speed, note
> 2024-03-04T08:00:12Z, NULL, exact
> 2024-03-04T08:00:22Z, NULL, exact
> 2024-03-04T08:00:42Z, 53.25, exact
> 2024-03-04T08:00:52Z, 51.75, exact
> 2024-03-04T08:01:52Z, 73, exact
> 2024-03-04T08:02:02Z, 81.25, exact
> 2024-03-04T08:02:12Z, 82.75, exact
> 2024-03-04T08:02:22Z, 58.25, exact
!rows everyone 8
> window_start, window_end, riders, vid, line, time, speed, lon, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 4, 1, A, 2024-03-04T08:00:51Z, 55.25, 1.993, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 5, 2, B, 2024-03-04T08:00:52Z, 51.75, 3.005, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 5, 3, A, 2024-03-04T08:00:53Z, 11, 1.005, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 5, 4, NULL, 2024-03-04T08:00:54Z, 81.5, 7.0, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 4, 1, A, 2024-03-04T08:01:51Z, 47.75, 1.9966, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 4, 2, B, 2024-03-04T08:01:52Z, 73, 3.007, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 2, 3, A, 2024-03-04T08:01:53Z, 5.75, 1.011, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 2, 4, NULL, 2024-03-04T08:01:54Z, 91.25, 7.0, exact
!rows where_2 2
> window_start, window_end, lon, time, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 3.005, 2024-03-04T08:00:52Z, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 3.007, 2024-03-04T08:01:52Z, exact
!rows where_3 2
> window_start, window_end, lon, time, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, 1.005, 2024-03-04T08:00:53Z, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, 1.011, 2024-03-04T08:01:53Z, exact
!rows compared 4
> window_start, window_end, line, was, total, n_was, max, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, A, NULL, 391.75, 0, 5, exact
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, B, NULL, 179.25, 0, 5, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, A, NULL, 375.0, 0, 4, exact
> 2024-03-04T08:01Z, 2024-03-04T08:02Z, B, NULL, 384.0, 0, 4, exact
!rows visits_1 1
> time, event, region, cause, riders, note
> 2024-03-04T08:00:01Z, enter, west, first_seen, 5, exact
!rows visits_3 2
> time, event, region, cause, line, note
> 2024-03-04T08:00:03Z, enter, west, first_seen, A, exact
> 2024-03-04T08:02:03Z, dwell, west, crossed, A, exact
!rows route_1 1
> time, lon, lat, speed, heading, labels, regions, note
> 2024-03-04T08:00:01Z, 1.99, 1.0, 6.671, 90.0, start|enter, west, exact
!rows route_2 2
> time, lon, labels, note
> 2024-03-04T08:00:02Z, 3.0, start, exact
> 2024-03-04T08:01:22Z, 3.007, stop_start|slow_start, exact
!rows ship_visits 1
> time, event, region, cause, note
> 2024-03-04T08:00Z, enter, west, first_seen, exact
!rows ship_route 1
> time, lon, lat, labels, note
> 2024-03-04T08:00Z, 1.9925, 1.0, start, exact

-- It joins its plan in mid-window, so it must leave that window out after the stop too.
CREATE QUERY count_12 AS SELECT COUNT(*), AVG(speed) FROM v [WINDOW 1m] WHERE vid IN (1, 2);

-- No query has read these records.
CREATE STREAM unread WITH (columns = 'n BIGINT, word VARCHAR', start = 'earliest');
!push unread
| n,word
| 1,one
| 2,two

-- A true sample.
CREATE STREAM many WITH (format = 'csv', columns = 'time, lon, lat, speed DOUBLE', lateness = '1s', idle = '1h');
CREATE QUERY half AS SELECT z.name, COUNT(*) n, AVG(speed) a FROM many [WINDOW 1m] JOIN zones z ON ST_Covers(z, many)
  GROUP BY z.name FRACTION 50% USING srs SEED 1;
!push many x40
| time,lon,lat,speed
| 2024-03-04 08:00:00,1,1,30
| 2024-03-04 08:00:01,3,1,25
| 2024-03-04 08:00:02,1,1,55
| 2024-03-04 08:00:03,3,1,60
| 2024-03-04 08:00:04,1,1,7
| 2024-03-04 08:00:05,3,1,71
