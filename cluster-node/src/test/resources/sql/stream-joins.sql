-- Joins of two endless relations. Twenty records of vehicle 9 move event time on.
CREATE LAYER zones FROM 'zones.geojson';
CREATE STREAM v WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', entity = 'vid', lateness = '1s', idle = '1h');

# a bound on time, with every kind of join, gives the rows that the histories give
CREATE STREAM a WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', lateness = '1s', idle = '1h', retention = '36500d');
CREATE STREAM b WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, fare BIGINT', lateness = '1s', idle = '1h', retention = '36500d');
CREATE QUERY paid AS SELECT a.vid, COUNT(*), SUM(fare) FROM a [WINDOW 1m] JOIN b ON a.vid = b.vid
  AND b.time BETWEEN a.time AND a.time + INTERVAL '1' MINUTE WHERE a.vid < 9 GROUP BY a.vid;
CREATE QUERY unpaid AS SELECT a.vid, a.time FROM a LEFT JOIN b ON a.vid = b.vid
  AND b.time > a.time AND b.time - a.time < INTERVAL '1' MINUTE WHERE a.vid < 9 AND b.vid IS NULL EMIT REALTIME;
CREATE QUERY once AS SELECT vid, COUNT(*) FROM a [WINDOW 1h] SEMI JOIN b ON a.vid = b.vid
  AND b.time BETWEEN a.time AND a.time + INTERVAL '1' MINUTE WHERE vid < 9 GROUP BY vid;
CREATE QUERY stray AS SELECT b.vid, fare FROM a RIGHT JOIN b ON a.vid = b.vid
  AND b.time BETWEEN a.time AND a.time + INTERVAL '1' MINUTE WHERE a.vid IS NULL EMIT REALTIME;
CREATE QUERY whole AS SELECT COUNT(*), COUNT(fare) AS fares FROM a [WINDOW 1h] FULL JOIN b ON a.vid = b.vid
  AND b.time BETWEEN a.time AND a.time + INTERVAL '1' MINUTE;
!push a
| time,vid,lon,lat
| 2024-01-01 00:00:05,1,1,1
| 2024-01-01 00:00:50,2,1,1
| 2024-01-01 00:00:55,3,1,1
!push a x20
| time,vid,lon,lat
| 2024-01-01 02:00:05,9,50,1
!push b
| time,vid,lon,lat,fare
| 2024-01-01 00:00:06,1,1,1,10
| 2024-01-01 00:00:30,1,1,1,20
| 2024-01-01 00:01:50,2,1,1,40
| 2024-01-01 00:01:56,3,1,1,80
!push b x20
| time,vid,lon,lat,fare
| 2024-01-01 02:00:05,9,50,1,0
!rows paid 2
> window_start, window_end, vid, count, sum, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 2, 30.0, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 2, 1, 40.0, exact
!rows unpaid 2
> vid, time, note
> 2, 2024-01-01T00:00:50Z, exact
> 3, 2024-01-01T00:00:55Z, exact
!rows once 2
> window_start, window_end, vid, count, note
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 1, 1, exact
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 2, 1, exact
!rows stray 1
> vid, fare, note
> 3, 80, exact
!rows whole 1
> window_start, window_end, count, fares, note
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 4, 3, exact
SELECT a.vid, COUNT(*), SUM(fare) FROM a JOIN b ON a.vid = b.vid
  AND b.time BETWEEN a.time AND a.time + INTERVAL '1' MINUTE WHERE a.vid < 9 GROUP BY a.vid;
> vid, count, sum
> 1, 2, 30.0
> 2, 1, 40.0

# vehicles that meet, with no key
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT a.vid, b.vid AS other, z.name FROM s a JOIN s b ON ST_DWithin(a, b, 500) AND a.vid < b.vid
  AND b.time BETWEEN a.time - INTERVAL '1' MINUTE AND a.time + INTERVAL '1' MINUTE JOIN zones z ON ST_Covers(z, b) EMIT REALTIME;
!push s
| time,vid,lon,lat
| 2024-01-01 00:00:05,1,1.999,1
| 2024-01-01 00:00:10,3,1.9,1
| 2024-01-01 00:00:20,2,2.001,1
| 2024-01-01 00:01:21,4,2.001,1
!rows q 1
> vid, other, name, note
> 1, 2, east, exact
!file s.csv
| time,vid,lon,lat
| 2024-01-01 00:00:05,1,1.999,1
| 2024-01-01 00:00:10,3,1.9,1
| 2024-01-01 00:00:20,2,2.001,1
| 2024-01-01 00:01:21,4,2.001,1
CREATE STREAM f FROM 's.csv';
SELECT a.vid, b.vid AS other, z.name FROM f a JOIN f b ON ST_DWithin(a, b, 500) AND a.vid < b.vid
  AND b.time BETWEEN a.time - INTERVAL '1' MINUTE AND a.time + INTERVAL '1' MINUTE JOIN zones z ON ST_Covers(z, b);
> vid, other, name
> 1, 2, east

# the same window, the window before, and the window of a record
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', lateness = '1s', idle = '1h');
CREATE VIEW each AS SELECT vid, COUNT(*) AS n FROM s [WINDOW 1m] GROUP BY vid;
CREATE VIEW total AS SELECT COUNT(*) AS n FROM s [WINDOW 1m];
CREATE QUERY share AS SELECT e.window_start, vid, e.n / t.n AS share FROM each e JOIN total t ON e.window_start = t.window_start EMIT REALTIME;
CREATE QUERY top AS SELECT e.window_end, MAX(e.n / t.n) FROM each e JOIN total t ON e.window_end = t.window_end GROUP BY e.window_end;
CREATE QUERY growth AS SELECT e.window_start, e.vid, e.n - p.n AS more FROM each e LEFT JOIN each p ON p.window_end = e.window_start AND p.vid = e.vid WHERE e.vid = 1 EMIT REALTIME;
CREATE QUERY among AS SELECT s.time, n FROM s JOIN total t ON s.time >= t.window_start AND s.time < t.window_end WHERE vid = 2 EMIT REALTIME;
!push s
| time,vid,lon,lat
| 2024-01-01 00:00:05,1,1,1
| 2024-01-01 00:00:06,1,1,1
| 2024-01-01 00:00:07,1,1,1
| 2024-01-01 00:00:59,2,1,1
| 2024-01-01 00:01:00,1,1,1
!push s x20
| time,vid,lon,lat
| 2024-01-01 00:02:05,9,50,1
!rows share 3
> window_start, vid, share, note
> 2024-01-01T00:00Z, 1, 0.75, exact
> 2024-01-01T00:00Z, 2, 0.25, exact
> 2024-01-01T00:01Z, 1, 1, exact
!rows top 2
> window_end, max, note
> 2024-01-01T00:01Z, 0.75, exact
> 2024-01-01T00:02Z, 1, exact
!rows growth 2
> window_start, vid, more, note
> 2024-01-01T00:00Z, 1, NULL, exact
> 2024-01-01T00:01Z, 1, -2, exact
!rows among 1
> time, n, note
> 2024-01-01T00:00:59Z, 4, exact

# events are joined with records
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat', entity = 'vid', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT region, COUNT(*) AS fixes FROM EVENTS(s, zones) e [WINDOW 1m] JOIN s ON s.vid = e.entity
  AND s.time BETWEEN e.time - INTERVAL '30' SECOND AND e.time WHERE event = 'enter' GROUP BY region;
!push s
| time,vid,lon,lat
| 2024-01-01 00:00:05,1,1.999,1
| 2024-01-01 00:00:15,1,2.001,1
!push s x20
| time,vid,lon,lat
| 2024-01-01 00:01:05,9,50,1
!rows q 2
> window_start, window_end, region, fixes, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, east, 2, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, west, 1, exact

# the plan shows the bound
EXPLAIN SELECT a.vid FROM v a JOIN v b ON a.vid = b.vid AND a.time < b.time AND b.time <= a.time + INTERVAL '1' MINUTE EMIT REALTIME;
> plan
> emit vid, note
>   compute 'exact'
>     inner join with the rows from 0.001 s to 60 s later, by hash of vid, and (time < time) AND (time <= SHIFT(time, 60000))
>       gather from all threads
>         read v (pushed): vid, time
>       gather from all threads
>         read v (pushed): time, vid

# a join that would hold rows for ever is refused
SELECT a.vid FROM v a JOIN v b ON a.vid = b.vid EMIT REALTIME;
> refused: line 1, column 28: a join of two endless relations would hold their rows for ever, unless ON bounds the time between partners on both sides. Add AND b.time BETWEEN a.time - INTERVAL '1' MINUTE AND a.time + INTERVAL '1' MINUTE
SELECT a.vid FROM v a JOIN v b ON a.vid = b.vid AND b.time > a.time EMIT REALTIME;
> refused: line 1, column 28: a join of two endless relations would hold their rows for ever, unless ON bounds the time between partners on both sides. Add AND b.time BETWEEN a.time - INTERVAL '1' MINUTE AND a.time + INTERVAL '1' MINUTE
SELECT a.vid FROM v a JOIN v b ON a.time = b.time OR a.vid = b.vid EMIT REALTIME;
> refused: line 1, column 28: a join of two endless relations would hold their rows for ever, unless ON bounds the time between partners on both sides. Add AND b.time BETWEEN a.time - INTERVAL '1' MINUTE AND a.time + INTERVAL '1' MINUTE
WITH w AS (SELECT vid, COUNT(*) FROM v [WINDOW 1m] GROUP BY vid) SELECT x.vid FROM w x JOIN w y ON x.vid = y.vid;
> refused: line 1, column 93: a join of two endless relations would hold their rows for ever, unless ON bounds the time between partners on both sides. Add AND y.window_end = x.window_end
WITH w AS (SELECT vid, COUNT(*) FROM v [WINDOW 1m] GROUP BY vid) SELECT v.vid FROM v JOIN w ON v.vid = w.vid;
> refused: line 1, column 91: a join of two endless relations would hold their rows for ever, unless ON bounds the time between partners on both sides. Add AND v.time >= w.window_start AND v.time < w.window_end
SELECT a.vid FROM v a JOIN (SELECT time + INTERVAL '1' HOUR AS time FROM v) b ON a.time = b.time EMIT REALTIME;
> refused: line 1, column 28: a join of two endless relations needs the time that the rows of each come by, and here another column is called time. Give that another name
SELECT name FROM zones z SEMI JOIN v ON ST_Covers(z, v) EMIT REALTIME;
> refused: line 1, column 36: a SEMI JOIN cannot search an endless relation for the rows of one that ends. Use JOIN
SELECT a.vid FROM v a JOIN v b ON a.time = b.time WHERE a.time = NOW EMIT EVERY 1m;
> refused: line 1, column 64: time = NOW is not supported beside a join of two endless relations. Ask for it in a subquery, and join that by window
