-- Window functions, and aggregates with EMIT REALTIME. On pushed records, twenty of vehicle 9 move event time on.
!file t.csv
| time,vid,lon,lat,speed
| 2024-01-01 00:00:10,1,1,1,10
| 2024-01-01 00:00:20,2,3,1,5
| 2024-01-01 00:00:40,1,1,1.02,30
| 2024-01-01 00:00:30,1,1,1.01,30
| 2024-01-01 00:01:10,1,1,1.03,
| 2024-01-01 00:01:20,2,3,1.1,15
| 2024-01-01 00:01:30,2,3,1.1,25
CREATE STREAM t FROM 't.csv';
CREATE LAYER zones FROM 'zones.geojson';

# ranks, with NULL last unless the order says otherwise
SELECT speed, ROW_NUMBER() OVER w, RANK() OVER w, DENSE_RANK() OVER w, NTILE(3) OVER w, RANK() OVER (ORDER BY speed NULLS FIRST) AS rising FROM t WINDOW w AS (ORDER BY speed DESC) ORDER BY 2;
> speed, row_number, rank, dense_rank, ntile, rising
> 30, 1, 1, 1, 1, 6
> 30, 2, 1, 1, 1, 6
> 25, 3, 3, 2, 1, 5
> 15, 4, 4, 3, 2, 4
> 10, 5, 5, 4, 2, 3
> 5, 6, 6, 5, 3, 2
> NULL, 7, 7, 6, 3, 1

# LAG and LEAD keep to their partition, and take an offset and a default
SELECT vid, speed, speed - LAG(speed) OVER w AS change, LAG(speed, 2, -1) OVER w AS older, LEAD(speed) OVER w, time - LAG(time) OVER w AS pause FROM t WINDOW w AS (PARTITION BY vid ORDER BY time) ORDER BY vid, time;
> vid, speed, change, older, lead, pause
> 1, 10, NULL, -1, 30, NULL
> 1, 30, 20, -1, 30, PT20S
> 1, 30, 0, 10, NULL, PT10S
> 1, NULL, NULL, 30, NULL, PT30S
> 2, 5, NULL, -1, 15, NULL
> 2, 15, 10, -1, 25, PT1M
> 2, 25, 10, 5, NULL, PT10S

# kilometres for each vehicle
SELECT vid, ROUND(SUM(metres) / 1000, 1) AS km FROM (SELECT vid, ST_Distance(f, ST_Point(LAG(lon) OVER w, LAG(lat) OVER w)) AS metres FROM t f WINDOW w AS (PARTITION BY vid ORDER BY time)) legs GROUP BY vid;
> vid, km
> 1, 3.3
> 2, 11.1

# without a frame, an aggregate runs up to the row's ties, or without an order over the whole partition
SELECT speed, SUM(speed) OVER (ORDER BY speed) AS running, COUNT(*) OVER () AS records, MAX(speed) OVER (PARTITION BY vid) AS top, COUNT(*) FILTER (WHERE speed > 20) OVER (PARTITION BY vid) AS fast FROM t ORDER BY speed;
> speed, running, records, top, fast
> 5, 5.0, 7, 25, 1
> 10, 15.0, 7, 30, 2
> 15, 30.0, 7, 25, 1
> 25, 55.0, 7, 25, 1
> 30, 115.0, 7, 30, 2
> 30, 115.0, 7, 30, 2
> NULL, 115.0, 7, 30, 2

# frames of rows
SELECT speed, AVG(speed) OVER (w ROWS 1 PRECEDING), FIRST_VALUE(speed) OVER (w ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING), LAST_VALUE(speed) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), ROUND(STDDEV(speed) OVER (w ROWS 2 PRECEDING), 2) AS spread FROM t WINDOW w AS (PARTITION BY vid ORDER BY time) ORDER BY vid, time;
> speed, avg, first_value, last_value, spread
> 10, 10.0, 30, NULL, NULL
> 30, 20.0, 30, NULL, 14.14
> 30, 30.0, NULL, NULL, 11.55
> NULL, 30.0, NULL, NULL, 0.0
> 5, 5.0, 15, 25, NULL
> 15, 10.0, 25, 25, 7.07
> 25, 20.0, NULL, 25, 10.0

# frames of times and of numbers include both ends
SELECT speed, COUNT(*) OVER (ORDER BY time RANGE INTERVAL '30' SECOND PRECEDING) AS recent, COUNT(*) OVER (ORDER BY speed DESC RANGE BETWEEN 5 PRECEDING AND 10 FOLLOWING) AS near FROM t ORDER BY time;
> speed, recent, near
> 10, 1, 3
> 5, 2, 2
> 30, 3, 3
> 30, 4, 3
> NULL, 2, 1
> 15, 2, 3
> 25, 3, 4

# window functions read groups, and may stand in ORDER BY
SELECT z.name, COUNT(*) AS n, ROUND(100 * COUNT(*) / SUM(COUNT(*)) OVER ()) AS percent FROM t JOIN zones z ON ST_Covers(z, t) GROUP BY z.name ORDER BY ROW_NUMBER() OVER (ORDER BY COUNT(*) DESC);
> name, n, percent
> west, 4, 57.0
> east, 3, 43.0
SELECT DISTINCT vid, COUNT(*) OVER (PARTITION BY vid) FROM t;
> vid, count
> 1, 4
> 2, 3
SELECT x, SUM(x + (SELECT MIN(speed) FROM t)) OVER (ORDER BY x) AS total FROM (VALUES (2), (1)) v(x);
> x, total
> 1, 6.0
> 2, 13.0

# calls of one function on one column get names of their own
SELECT MAX(speed), MAX(speed - before) FROM (SELECT speed, LAG(speed) OVER (ORDER BY time) AS before FROM t) p;
> max_speed, max_speed_2
> 30, 25

# rows of many columns keep their texts and types
SELECT *, LAG(c) OVER w AS c0, LAG(j) OVER w AS j0 FROM (VALUES (2, 1.5, 'x', TRUE, NULL, 6, 7, 8, 'nine', 10.5), (1, 2.5, 'y', FALSE, 5, 6, 7, 8, NULL, 11.5)) v(a, b, c, d, e, f, g, h, i, j) WINDOW w AS (ORDER BY a);
> a, b, c, d, e, f, g, h, i, j, c0, j0
> 1, 2.5, y, false, 5, 6, 7, 8, NULL, 11.5, NULL, NULL
> 2, 1.5, x, true, NULL, 6, 7, 8, nine, 10.5, y, 11.5

# a condition on the result does not change what the function sees
SELECT * FROM (SELECT speed, LAG(speed) OVER (ORDER BY time) AS before FROM t) p WHERE speed = 25;
> speed, before
> 25, 15

# ORDER BY and LIMIT still apply within each window
SELECT vid, COUNT(*) AS n, LAG(COUNT(*)) OVER (PARTITION BY vid ORDER BY window_start) AS before FROM t [WINDOW 1m] GROUP BY vid ORDER BY n DESC LIMIT 1;
> window_start, window_end, vid, n, before
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 3, NULL
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 2, 2, 1
SELECT vid, RANK() OVER (PARTITION BY window_start ORDER BY COUNT(*) DESC) FROM t [WINDOW 1m] GROUP BY vid;
> window_start, window_end, vid, rank
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 1
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 2, 2
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 2, 1
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 1, 2

# functions that share their partitions share their threads
EXPLAIN SELECT LAG(speed) OVER (PARTITION BY vid ORDER BY time), RANK() OVER (PARTITION BY vid ORDER BY speed) FROM t;
> plan
> emit lag, rank
>   gather from all threads
>     compute RANK() over the rows of each vid, ordered by speed
>       compute LAG(speed) at row -1 over the rows of each vid, ordered by time
>         send to the thread of its vid
>           read t (a file): vid, speed, time

# EMIT REALTIME gives a group's row for each record, over the window that ends there
SELECT vid, COUNT(*), SUM(speed), MAX(speed) FROM t [WINDOW 1m] GROUP BY vid EMIT REALTIME;
> window_start, window_end, vid, count, sum, max
> 2023-12-31T23:59:10Z, 2024-01-01T00:00:10Z, 1, 1, 10.0, 10
> 2023-12-31T23:59:20Z, 2024-01-01T00:00:20Z, 2, 1, 5.0, 5
> 2023-12-31T23:59:30Z, 2024-01-01T00:00:30Z, 1, 2, 40.0, 30
> 2023-12-31T23:59:40Z, 2024-01-01T00:00:40Z, 1, 3, 70.0, 30
> 2024-01-01T00:00:10Z, 2024-01-01T00:01:10Z, 1, 3, 60.0, 30
> 2024-01-01T00:00:20Z, 2024-01-01T00:01:20Z, 2, 1, 15.0, 15
> 2024-01-01T00:00:30Z, 2024-01-01T00:01:30Z, 2, 2, 40.0, 25
SELECT vid, COUNT(speed) FROM t GROUP BY vid HAVING AVG(speed) > 12 EMIT REALTIME;
> window_start, window_end, vid, count
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:30Z, 1, 2
> 2024-01-01T00:00:10Z, 2024-01-01T00:00:40Z, 1, 3
> 2024-01-01T00:00:10Z, 2024-01-01T00:01:10Z, 1, 3
> 2024-01-01T00:00:20Z, 2024-01-01T00:01:30Z, 2, 3

# a stream ordered by time gives the rows of the file, once event time has passed them
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '30s', idle = '1h');
CREATE QUERY back AS SELECT vid, speed, LAG(speed) OVER w, SUM(speed) OVER (w RANGE INTERVAL '20' SECOND PRECEDING) FROM s WHERE vid < 9 WINDOW w AS (PARTITION BY vid ORDER BY time);
CREATE QUERY ahead AS SELECT vid, speed, LEAD(speed) OVER (PARTITION BY vid ORDER BY time) FROM s WHERE vid < 9;
CREATE QUERY moving AS SELECT vid, COUNT(*), SUM(speed), MAX(speed) FROM s [WINDOW 1m] WHERE vid < 9 GROUP BY vid EMIT REALTIME;
CREATE QUERY changes AS SELECT vid, SUM(change) FROM (SELECT vid, speed - LAG(speed) OVER (PARTITION BY vid ORDER BY time) AS change FROM s WHERE vid < 9) c [WINDOW 1m] GROUP BY vid;
CREATE QUERY before AS SELECT vid, COUNT(*) AS n, LAG(COUNT(*)) OVER (PARTITION BY vid ORDER BY window_start) AS before FROM s [WINDOW 1m] WHERE vid < 9 GROUP BY vid ORDER BY n DESC LIMIT 1;
CREATE QUERY best AS SELECT window_start, vid FROM (SELECT vid, ROW_NUMBER() OVER (PARTITION BY window_start ORDER BY COUNT(*) DESC) AS place FROM s [WINDOW 1m] WHERE vid < 9 GROUP BY vid) r WHERE place = 1;
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:10,1,1,1,10
| 2024-01-01 00:00:20,2,3,1,5
| 2024-01-01 00:00:40,1,1,1.02,30
| 2024-01-01 00:00:30,1,1,1.01,30
| 2024-01-01 00:01:10,1,1,1.03,
| 2024-01-01 00:01:20,2,3,1.1,15
| 2024-01-01 00:01:30,2,3,1.1,25
!push s x20
| time,vid,lon,lat,speed
| 2024-01-01 00:05:00,9,50,1,0
!rows back 7
> vid, speed, lag, sum, note
> 1, 10, NULL, 10.0, exact
> 2, 5, NULL, 5.0, exact
> 1, 30, 10, 40.0, exact
> 1, 30, 30, 60.0, exact
> 1, NULL, 30, NULL, exact
> 2, 15, 5, 15.0, exact
> 2, 25, 15, 40.0, exact
!rows ahead 5
> vid, speed, lead, note
> 1, 10, 30, exact
> 1, 30, 30, exact
> 1, 30, NULL, exact
> 2, 5, 15, exact
> 2, 15, 25, exact
!rows moving 7
> window_start, window_end, vid, count, sum, max, note
> 2023-12-31T23:59:10Z, 2024-01-01T00:00:10Z, 1, 1, 10.0, 10, exact
> 2023-12-31T23:59:20Z, 2024-01-01T00:00:20Z, 2, 1, 5.0, 5, exact
> 2023-12-31T23:59:30Z, 2024-01-01T00:00:30Z, 1, 2, 40.0, 30, exact
> 2023-12-31T23:59:40Z, 2024-01-01T00:00:40Z, 1, 3, 70.0, 30, exact
> 2024-01-01T00:00:10Z, 2024-01-01T00:01:10Z, 1, 3, 60.0, 30, exact
> 2024-01-01T00:00:20Z, 2024-01-01T00:01:20Z, 2, 1, 15.0, 15, exact
> 2024-01-01T00:00:30Z, 2024-01-01T00:01:30Z, 2, 2, 40.0, 25, exact
!rows changes 4
> window_start, window_end, vid, sum, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 20.0, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 2, NULL, exact
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 1, NULL, exact
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 2, 20.0, exact
!rows before 2
> window_start, window_end, vid, n, before, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, 1, 3, NULL, exact
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 2, 2, 1, exact
!rows best 2
> window_start, vid, note
> 2024-01-01T00:00Z, 1, exact
> 2024-01-01T00:01Z, 2, exact

# an idle stream gives its rows, and a record that belongs before one of those is late
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE', lateness = '1m', idle = '100ms');
CREATE QUERY q AS SELECT vid, speed, LAG(speed) OVER (PARTITION BY vid ORDER BY time) FROM s;
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:10,1,1,1,10
!rows q 1
> vid, speed, lag, note
> 1, 10, NULL, exact
!push s
| time,vid,lon,lat,speed
| 2024-01-01 00:00:05,1,1,1,5
| 2024-01-01 00:00:05,2,1,1,6
| 2024-01-01 00:00:20,1,1,1,20
!rows q 2
> vid, speed, lag, note
> 2, 6, NULL, exact
> 1, 20, 10, exact
!show 1 query,reason OF REJECTS FOR s
> query, reason
> q, late

# what would wait for the end of a stream is refused with the nearest form
CREATE STREAM s WITH (format = 'csv', columns = 'time, vid BIGINT, lon, lat, speed DOUBLE');
SELECT RANK() OVER (ORDER BY speed) FROM s EMIT REALTIME;
> refused: line 1, column 8: this window function would wait for the end of an endless input. Begin its ORDER BY with time, ascending; or aggregate in a WINDOW and add window_start to PARTITION BY
SELECT LAG(speed) OVER (ORDER BY time DESC) FROM s EMIT REALTIME;
> refused: line 1, column 8: this window function would wait for the end of an endless input. Begin its ORDER BY with time, ascending; or aggregate in a WINDOW and add window_start to PARTITION BY
SELECT NTILE(2) OVER (ORDER BY time) FROM s EMIT REALTIME;
> refused: line 1, column 8: NTILE and UNBOUNDED FOLLOWING would wait for the end of an endless input. End the frame at CURRENT ROW or at so much FOLLOWING; or aggregate in a WINDOW and add window_start to PARTITION BY
SELECT SUM(COUNT(*)) OVER () FROM s [WINDOW 1m];
> refused: line 1, column 8: this window function would wait for the end of an endless input. Begin its ORDER BY with window_end, ascending; or add window_start to PARTITION BY
SELECT vid, LEAD(COUNT(*)) OVER (PARTITION BY vid ORDER BY window_end) FROM s [WINDOW 1m] GROUP BY vid LIMIT 1;
> refused: line 1, column 13: with LEAD or FOLLOWING, the rows of a window of an endless input come at different times, so ORDER BY and LIMIT are not supported. Make this a subquery, and filter on ROW_NUMBER() OVER (PARTITION BY window_start ORDER BY ...)
SELECT COUNT(DISTINCT vid) FROM s [WINDOW 1m] EMIT REALTIME;
> refused: line 1, column 47: EMIT REALTIME is supported with COUNT, SUM, AVG, MIN, MAX, STDDEV and VARIANCE, without DISTINCT. Use EMIT EVERY INTERVAL '1' SECOND
SELECT COUNT(*) FROM s [WINDOW 1m] EMIT REALTIME FRACTION 10%;
> refused: line 1, column 36: EMIT REALTIME is not supported with DISTINCT, EARLIER or a budget. Use EMIT EVERY INTERVAL '1' SECOND

# mistakes
SELECT vid FROM t WHERE RANK() OVER (ORDER BY speed) = 1;
> refused: line 1, column 25: a window function cannot stand in WHERE. Compute it in a subquery, and use its column
SELECT RANK() OVER (ORDER BY speed) FROM t GROUP BY 1;
> refused: line 1, column 8: a window function cannot stand in GROUP BY. Compute it in a subquery, and use its column
SELECT vid, RANK() OVER (ORDER BY vid) AS place FROM t GROUP BY vid HAVING place = 1;
> refused: line 1, column 82: a window function cannot stand in HAVING. Compute it in a subquery, and use its column
SELECT SUM(LAG(speed) OVER (ORDER BY time)) FROM t;
> refused: line 1, column 12: a window function cannot stand in another aggregate. Compute it in a subquery, and use its column
SELECT SUM(LAG(speed) OVER (ORDER BY time)) OVER () FROM t;
> refused: line 1, column 12: a window function cannot stand in another window function. Compute it in a subquery, and use its column
SELECT vid, LAG(speed) OVER (ORDER BY vid) FROM t GROUP BY vid;
> refused: line 1, column 17: speed must be in GROUP BY, or inside an aggregate
SELECT LAG(speed) FROM t;
> refused: line 1, column 8: LAG needs OVER, as in LAG(...) OVER (PARTITION BY vid ORDER BY time)
SELECT COUNT(DISTINCT vid) OVER () FROM t;
> refused: line 1, column 8: COUNT DISTINCT is not supported with OVER. The window functions are AVG, COUNT, DENSE_RANK, FIRST_VALUE, LAG, LAST_VALUE, LEAD, MAX, MIN, NTILE, RANK, ROW_NUMBER, STDDEV, STDDEV_POP, STDDEV_SAMP, SUM, VARIANCE, VAR_POP, VAR_SAMP
SELECT LAG(speed, vid) OVER () FROM t;
> refused: line 1, column 19: the offset of LAG must be a constant whole number
SELECT NTILE(0) OVER () FROM t;
> refused: line 1, column 14: the number of tiles must be a constant whole number, at least 1
SELECT LAG(speed) FILTER (WHERE vid = 1) OVER () FROM t;
> refused: line 1, column 8: FILTER follows an aggregate, and LAG is none
SELECT SUM(speed) OVER (ORDER BY time ROWS 1 FOLLOWING) FROM t;
> refused: line 1, column 8: this frame would end before it starts. Write the earlier edge first, as in BETWEEN 1 PRECEDING AND CURRENT ROW
SELECT SUM(speed) OVER (ORDER BY time ROWS -1 PRECEDING) FROM t;
> refused: line 1, column 44: the offset of ROWS must be a constant whole number, at least 0
SELECT SUM(speed) OVER (ORDER BY time RANGE 5 PRECEDING) FROM t;
> refused: line 1, column 45: RANGE takes an INTERVAL where the rows are ordered by a time, and a number where by a number. These are ordered by a time
SELECT SUM(speed) OVER (ORDER BY time, vid RANGE INTERVAL '1' MINUTE PRECEDING) FROM t;
> refused: line 1, column 50: RANGE with an offset needs an ORDER BY of exactly one value. ROWS counts rows in any order
