-- Queries that share a plan, and time = NOW. Twenty records of vehicle 0 close the windows.

# queries that differ only in literals share a plan, and each gets its own rows
CREATE STREAM v WITH (format = 'csv', columns = 'time, vid BIGINT, segment, kind VARCHAR, speed DOUBLE', entity = 'vid',
                      lateness = '1s', idle = '1h');
CREATE QUERY a AS SELECT kind, COUNT(*) AS n, MAX(speed) FROM v [WINDOW 10s] WHERE segment = 1 GROUP BY kind ORDER BY n DESC LIMIT 1;
CREATE QUERY b AS SELECT kind, COUNT(*) AS n, MAX(speed) FROM v [WINDOW 10s] WHERE segment IN (1, 2) GROUP BY kind ORDER BY n DESC LIMIT 1;
CREATE QUERY c AS SELECT AVG(speed) AS s FROM v [WINDOW 10s] WHERE vid = 1 HAVING s > 15 EMIT CHANGES;
CREATE QUERY d AS SELECT AVG(speed) AS s FROM v [WINDOW 10s] WHERE vid IN (1, 2, NULL) HAVING s > 15 EMIT CHANGES;
CREATE QUERY e AS SELECT vid, speed FROM v WHERE kind = 'bus';
CREATE QUERY f AS SELECT vid, speed FROM v WHERE kind IN ('bus', 'tram');
!show 6 name,queries_in_plan OF QUERIES
> name, queries_in_plan
> a, 2
> b, 2
> c, 2
> d, 2
> e, 2
> f, 2
!push v
| time,vid,segment,kind,speed
| 2024-01-01 00:00:01,1,1,bus,10
| 2024-01-01 00:00:02,2,2,taxi,30
| 2024-01-01 00:00:03,3,2,taxi,50
| 2024-01-01 00:00:11,1,1,tram,20
!push v x20
| time,vid,segment,kind,speed
| 2024-01-01 00:01:00,0,0,,0
!rows a 2
> window_start, window_end, kind, n, max, note
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, bus, 1, 10, exact
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:20Z, tram, 1, 20, exact
!rows b 2
> window_start, window_end, kind, n, max, note
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, taxi, 2, 50, exact
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:20Z, tram, 1, 20, exact
!rows c 2
> window_start, window_end, s, state, note
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:20Z, 20.0, raised, exact
> 2024-01-01T00:00:20Z, 2024-01-01T00:00:30Z, NULL, cleared, exact
!rows d 2
> window_start, window_end, s, state, note
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, 20.0, raised, exact
> 2024-01-01T00:00:20Z, 2024-01-01T00:00:30Z, NULL, cleared, exact
!rows e 1
> vid, speed, note
> 1, 10, exact
!rows f 2
> vid, speed, note
> 1, 10, exact
> 1, 20, exact

# queries that differ in more than their literals have other plans
CREATE STREAM v WITH (format = 'csv', columns = 'time, vid BIGINT, segment, kind VARCHAR, speed DOUBLE', entity = 'vid',
                      lateness = '1s', idle = '1h');
CREATE QUERY a AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE segment = 7;
CREATE QUERY b AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE segment = '7';
CREATE QUERY c AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid = 7;
CREATE QUERY d AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE segment = 7 AND speed > 1;
CREATE QUERY e AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE segment = 7 AND speed > 2;
!show 5 name,queries_in_plan OF QUERIES
> name, queries_in_plan
> a, 1
> b, 1
> c, 1
> d, 1
> e, 1

# a query that joins a plan begins with the next whole window, and outlives the first query
CREATE STREAM v WITH (format = 'csv', columns = 'time, vid BIGINT, segment, kind VARCHAR, speed DOUBLE', entity = 'vid',
                      lateness = '1s', idle = '1h');
CREATE QUERY a AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid IN (1);
!push v
| time,vid,segment,kind,speed
| 2024-01-01 00:00:00,1,1,bus,0
| 2024-01-01 00:00:00,2,1,bus,0
| 2024-01-01 00:00:05,1,1,bus,0
| 2024-01-01 00:00:05,2,1,bus,0
| 2024-01-01 00:00:12,1,1,bus,0
| 2024-01-01 00:00:12,2,1,bus,0
| 2024-01-01 00:00:13,1,1,bus,0
| 2024-01-01 00:00:13,2,1,bus,0
| 2024-01-01 00:00:14,1,1,bus,0
| 2024-01-01 00:00:14,2,1,bus,0
!rows a 1
> window_start, window_end, count, note
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, 2, exact
CREATE QUERY b AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid IN (1, 2);
!push v
| time,vid,segment,kind,speed
| 2024-01-01 00:00:18,1,1,bus,0
| 2024-01-01 00:00:18,2,1,bus,0
| 2024-01-01 00:00:22,1,1,bus,0
| 2024-01-01 00:00:22,2,1,bus,0
| 2024-01-01 00:00:23,1,1,bus,0
| 2024-01-01 00:00:23,2,1,bus,0
| 2024-01-01 00:00:24,1,1,bus,0
| 2024-01-01 00:00:24,2,1,bus,0
!rows a 1
> window_start, window_end, count, note
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:20Z, 4, exact
CREATE QUERY c AS SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid IN (2);
DROP QUERY a;
!push v
| time,vid,segment,kind,speed
| 2024-01-01 00:00:28,1,1,bus,0
| 2024-01-01 00:00:28,2,1,bus,0
| 2024-01-01 00:00:35,1,1,bus,0
| 2024-01-01 00:00:35,2,1,bus,0
!push v x20
| time,vid,segment,kind,speed
| 2024-01-01 00:01:00,0,0,,0
!rows b 2
> window_start, window_end, count, note
> 2024-01-01T00:00:20Z, 2024-01-01T00:00:30Z, 8, exact
> 2024-01-01T00:00:30Z, 2024-01-01T00:00:40Z, 2, exact
!rows c 1
> window_start, window_end, count, note
> 2024-01-01T00:00:30Z, 2024-01-01T00:00:40Z, 1, exact

# each step shows the latest record of every entity, also of a silent one
CREATE STREAM v WITH (format = 'csv', columns = 'time, vid BIGINT, segment, kind VARCHAR, speed DOUBLE', entity = 'vid',
                      lateness = '1s', idle = '100ms');
CREATE QUERY everyone AS SELECT vid, speed FROM v WHERE time = NOW EMIT EVERY 10s;
CREATE QUERY fast AS SELECT vid FROM v WHERE speed > 50 AND time = NOW EMIT EVERY 10s;
!push v
| time,vid,segment,kind,speed
| 2024-01-01 00:00:01,8,1,bus,60
| 2024-01-01 00:00:03,8,1,bus,70
| 2024-01-01 00:00:02,7,1,bus,80
| 2024-01-01 00:00:11,7,1,bus,10
| 2024-01-01 00:00:09,7,1,bus,90
| 2024-01-01 00:00:12,7,1,bus,12
| 2024-01-01 00:00:15,7,1,bus,15
| 2024-01-01 00:00:19,7,1,bus,19
| 2024-01-01 00:00:22,7,1,bus,22
| 2024-01-01 00:00:23,7,1,bus,23
| 2024-01-01 00:00:24,7,1,bus,24
!rows everyone 6
> window_start, window_end, vid, speed, note
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, 7, 90, exact
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, 8, 70, exact
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:20Z, 7, 19, exact
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:20Z, 8, 70, exact
> 2024-01-01T00:00:20Z, 2024-01-01T00:00:30Z, 7, 24, provisional
> 2024-01-01T00:00:20Z, 2024-01-01T00:00:30Z, 8, 70, provisional
!rows fast 4
> window_start, window_end, vid, note
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, 7, exact
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, 8, exact
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:20Z, 8, exact
> 2024-01-01T00:00:20Z, 2024-01-01T00:00:30Z, 8, provisional

# a record that was kept for a query that left is not shown to a later one
CREATE STREAM v WITH (format = 'csv', columns = 'time, vid BIGINT, segment, kind VARCHAR, speed DOUBLE', entity = 'vid',
                      lateness = '1s', idle = '1h');
CREATE QUERY stays AS SELECT speed FROM v WHERE time = NOW AND vid = 1 EMIT EVERY 10s;
CREATE QUERY leaves AS SELECT speed FROM v WHERE time = NOW AND vid = 9 EMIT EVERY 10s;
!push v
| time,vid,segment,kind,speed
| 2024-01-01 00:00:00,9,1,bus,11
| 2024-01-01 00:00:00,1,1,bus,0
| 2024-01-01 00:00:12,1,1,bus,0
| 2024-01-01 00:00:12,1,1,bus,0
| 2024-01-01 00:00:12,1,1,bus,0
| 2024-01-01 00:00:12,1,1,bus,0
!rows leaves 1
> window_start, window_end, speed, note
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, 11, exact
DROP QUERY leaves;
!push v
| time,vid,segment,kind,speed
| 2024-01-01 00:00:13,9,1,bus,22
| 2024-01-01 00:00:22,1,1,bus,0
| 2024-01-01 00:00:22,1,1,bus,0
| 2024-01-01 00:00:22,1,1,bus,0
| 2024-01-01 00:00:22,1,1,bus,0
!rows stays 2
> window_start, window_end, speed, note
> 2024-01-01T00:00Z, 2024-01-01T00:00:10Z, 0, exact
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:20Z, 0, exact
CREATE QUERY later AS SELECT speed FROM v WHERE time = NOW AND vid = 9 EMIT EVERY 10s;
!push v
| time,vid,segment,kind,speed
| 2024-01-01 00:00:35,9,1,bus,33
!push v x20
| time,vid,segment,kind,speed
| 2024-01-01 00:01:00,0,0,,0
!rows stays 2
> window_start, window_end, speed, note
> 2024-01-01T00:00:20Z, 2024-01-01T00:00:30Z, 0, exact
> 2024-01-01T00:00:30Z, 2024-01-01T00:00:40Z, 0, exact
!rows later 1
> window_start, window_end, speed, note
> 2024-01-01T00:00:30Z, 2024-01-01T00:00:40Z, 33, exact

# time = NOW needs a step and an entity
CREATE STREAM v WITH (format = 'csv', columns = 'time, vid BIGINT, segment, kind VARCHAR, speed DOUBLE', entity = 'vid',
                      lateness = '1s', idle = '1h');
CREATE STREAM nameless WITH (format = 'csv', columns = 'time, lon, lat');
SELECT speed FROM v WHERE time = NOW EMIT REALTIME;
> refused: line 1, column 32: a continuous query with time = NOW takes EMIT EVERY and no WINDOW, as in EMIT EVERY INTERVAL '1' MINUTE
SELECT lon FROM nameless WHERE time = NOW EMIT EVERY 1m;
> refused: line 1, column 37: time = NOW gives each entity's last record, so nameless needs the option entity
