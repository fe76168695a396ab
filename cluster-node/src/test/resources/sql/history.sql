-- Streams with a retention: one-time queries, SINCE and EARLIER.
CREATE LAYER zones FROM 'zones.geojson';
CREATE STREAM v WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, line VARCHAR', entity = 'vid',
                      retention = '30d', lateness = '1s', idle = '1h', index = 'line');
!push v
| vid,time,lon,lat,speed,line
| 1,2024-01-01 08:00:00,1,1,90,A
| 2,2024-01-01 08:03:00,1,1,80,B
| 1,2024-01-01 08:05:00,3,1,10,A
| ,2024-01-01 08:06:00,3,1,70,B
| 2,2024-01-01 09:30:00,11,1,60,B
| 1,2024-01-02 08:10:00,1,1,20,A
| 3,2024-01-02 08:20:00,7,1,,C
| 1,2024-01-01 08:02:00,1,1,50,A
| 4,soon,1,1,1,A

# no record is late, but one without a time is rejected
SELECT COUNT(*), SUM(speed), MIN(time), MAX(time) FROM v;
> count, sum, min, max
> 8, 380.0, 2024-01-01T08:00Z, 2024-01-02T08:20Z
!show 1 query,reason OF REJECTS FOR v
> query, reason
> (history), bad_time

# a lookup by entity or by index
SELECT time, speed FROM v WHERE vid = 1 ORDER BY time;
> time, speed
> 2024-01-01T08:00Z, 90.0
> 2024-01-01T08:02Z, 50.0
> 2024-01-01T08:05Z, 10.0
> 2024-01-02T08:10Z, 20.0
SELECT * FROM v WHERE vid IN (1, 2) ORDER BY time DESC LIMIT 2 BY vid;
> vid, time, lon, lat, speed, line
> 1, 2024-01-02T08:10Z, 1.0, 1.0, 20.0, A
> 2, 2024-01-01T09:30Z, 11.0, 1.0, 60.0, B
> 1, 2024-01-01T08:05Z, 3.0, 1.0, 10.0, A
> 2, 2024-01-01T08:03Z, 1.0, 1.0, 80.0, B
SELECT vid, speed FROM v WHERE line = 'B' ORDER BY time;
> vid, speed
> 2, 80.0
> NULL, 70.0
> 2, 60.0
SELECT time FROM v WHERE vid = 99;
> time

# bounds on time and place
SELECT GEOHASH(v, 3) AS cell, COUNT(*) FROM v WHERE time >= '2024-01-01 08:03' AND lon BETWEEN 0 AND 4 AND lat < 2 GROUP BY cell;
> cell, count
> s00, 2
> s04, 2
SELECT COUNT(*) FROM v WHERE time > NOW - INTERVAL '1' HOUR;
> count
> 0

# NOW and AS OF give the last record of each entity
SELECT vid, speed FROM v WHERE time = NOW ORDER BY vid;
> vid, speed
> 1, 20.0
> 2, 60.0
> 3, NULL
SELECT vid, speed FROM v WHERE time = TIMESTAMP '2024-01-01 08:03:00' AS OF ORDER BY vid;
> vid, speed
> 1, 50.0
> 2, 80.0
SELECT speed FROM v WHERE vid = 1 AND time = TIMESTAMP '2024-01-01 07:59:59' AS OF;
> speed
SELECT speed FROM v WHERE vid = 1 AND (time = NOW OR time = '2024-01-01 08:04:59' AS OF) ORDER BY time;
> speed
> 50.0
> 20.0

# other conditions test the last record, and do not choose it
SELECT vid FROM v WHERE time = NOW AND speed > 50;
> vid
> 2
SELECT name, COUNT(*) FROM v LEFT JOIN zones z ON ST_Covers(z, v) WHERE time = NOW GROUP BY name;
> name, count
> far, 1
> west, 1
> NULL, 1

# joins, budgets and windows with an end
SELECT name, COUNT(*) AS n FROM v JOIN zones z ON ST_Covers(z, v) GROUP BY name FRACTION 100%;
> name, n, n_low, n_high, sampled, note
> east, 2, 2, 2, 2, exact
> far, 1, 1, 1, 1, exact
> west, 4, 4, 4, 4, exact
SELECT COUNT(*), AVG(speed) FROM v [WINDOW 1h] WHERE time < '2024-01-02 00:00';
> window_start, window_end, count, avg
> 2024-01-01T08:00Z, 2024-01-01T09:00Z, 5, 60.0
> 2024-01-01T09:00Z, 2024-01-01T10:00Z, 1, 60.0

# EARLIER in a one-time query
SELECT line, COUNT(*) AS n, EARLIER(COUNT(*), INTERVAL '1' DAY) AS earlier_n, AVG(speed) - EARLIER(AVG(speed), INTERVAL '1' DAY) AS change
FROM v [WINDOW 1h] WHERE time >= '2024-01-02 08:00' AND time < '2024-01-02 09:00' GROUP BY line;
> window_start, window_end, line, n, earlier_n, change
> 2024-01-02T08:00Z, 2024-01-02T09:00Z, A, 1, 3, -30.0
> 2024-01-02T08:00Z, 2024-01-02T09:00Z, B, 0, 2, NULL
> 2024-01-02T08:00Z, 2024-01-02T09:00Z, C, 1, 0, NULL

# SINCE starts in the history, and goes on in the stream with each record once
CREATE STREAM s WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, line VARCHAR', entity = 'vid',
                      retention = '30d', lateness = '1s', idle = '1h');
!push s
| vid,time,lon,lat,speed,line
| 1,2024-01-01 00:00:30,1,1,1,A
| 1,2024-01-01 00:01:30,1,1,2,A
| 1,2024-01-01 00:02:10,1,1,4,A
CREATE QUERY q AS SELECT COUNT(*), SUM(speed) FROM s [WINDOW 1m] SINCE TIMESTAMP '2024-01-01 00:00:20';
!push s
| vid,time,lon,lat,speed,line
| 1,2024-01-01 00:02:20,1,1,8,A
!push s x20
| vid,time,lon,lat,speed,line
| 9,2024-01-01 00:05:00,1,1,0,A
!rows q 2
> window_start, window_end, count, sum, note
> 2024-01-01T00:01Z, 2024-01-01T00:02Z, 1, 2.0, exact
> 2024-01-01T00:02Z, 2024-01-01T00:03Z, 2, 12.0, exact

# EARLIER in a continuous query compares each window with the history
CREATE STREAM s WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, line VARCHAR', entity = 'vid',
                      retention = '30d', lateness = '1s', idle = '1h');
CREATE QUERY q AS SELECT line, SUM(speed) AS total, EARLIER(SUM(speed), INTERVAL '2' MINUTE) AS earlier_total FROM s [WINDOW 1m] GROUP BY line;
!push s
| vid,time,lon,lat,speed,line
| 1,2024-01-01 00:00:10,1,1,1,A
| 2,2024-01-01 00:00:20,1,1,2,B
| 1,2024-01-01 00:02:10,1,1,4,A
!push s x20
| vid,time,lon,lat,speed,line
| 9,2024-01-01 00:03:30,1,1,0,Z
!rows q 4
> window_start, window_end, line, total, earlier_total, note
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, A, 1.0, NULL, exact
> 2024-01-01T00:00Z, 2024-01-01T00:01Z, B, 2.0, NULL, exact
> 2024-01-01T00:02Z, 2024-01-01T00:03Z, A, 4.0, 1.0, exact
> 2024-01-01T00:02Z, 2024-01-01T00:03Z, B, NULL, 2.0, exact

# replacing a stream keeps its history, and dropping it does not
CREATE STREAM s WITH (columns = 'time, n BIGINT', retention = '1d');
!push s
| time,n
| 2024-01-01 00:00:00,1
CREATE OR REPLACE STREAM s WITH (columns = 'time, n BIGINT', retention = '2d');
SELECT n FROM s;
> n
> 1
CREATE OR REPLACE STREAM s WITH (columns = 'time, m BIGINT', retention = '2d');
> refused: the stream s has a history, so a replacement may change only its retention, lateness, idle, start and the limits of its log. To delete the history, write DROP STREAM s WITH HISTORY
DROP STREAM s;
> refused: the stream s has a history. To delete both, write DROP STREAM s WITH HISTORY
DROP STREAM s WITH HISTORY;
CREATE STREAM s WITH (columns = 'time, n BIGINT', retention = '1d');
SELECT n FROM s;
> n

# ALTER STREAM changes what is safe to change, and can begin a history
CREATE STREAM a WITH (columns = 'time, n BIGINT', start = 'earliest');
!push a
| time,n
| 2024-01-01 00:00:00,1
ALTER STREAM a SET (lateness = '1m');
CREATE QUERY q AS SELECT COUNT(*) FROM a [WINDOW INTERVAL '1' HOUR];
ALTER STREAM a SET (retention = '1d');
SELECT n FROM a;
> n
> 1
ALTER STREAM a SET (lateness = '2m');
> refused: line 1, column 21: the option lateness cannot change under the running query q. Drop that first
ALTER STREAM a SET (columns = 'time');
> refused: line 1, column 21: the option columns cannot be altered, since the stream's records are stored and read by it. Those that can are retention, lateness, idle, start, log_retention, log_size
ALTER STREAM a SET (retention = '0s');
> refused: line 1, column 21: the option retention must be above 0. Leave it out to keep no history
ALTER QUERY q SET (top = 80);
> refused: line 1, column 7: only a stream can be altered. Use CREATE OR REPLACE QUERY

# a query that cannot be answered is refused
SELECT * FROM v WHERE time = NOW OR speed > 3;
> refused: line 1, column 28: an entity's last record is asked for once in WHERE, as time = NOW or as time = TIMESTAMP '2016-07-01 08:00:00' AS OF, or as an OR of those alone
SELECT * FROM v WHERE speed = 3 AS OF;
> refused: line 1, column 33: an entity's last record is asked for once in WHERE, as time = NOW or as time = TIMESTAMP '2016-07-01 08:00:00' AS OF, or as an OR of those alone
SELECT * FROM v WHERE time = NOW AND time = '2026-01-01' AS OF;
> refused: line 1, column 58: an entity's last record is asked for once in WHERE, as time = NOW or as time = TIMESTAMP '2016-07-01 08:00:00' AS OF, or as an OR of those alone
SELECT * FROM v WHERE time > NOW EMIT REALTIME;
> refused: line 1, column 30: NOW is not supported in a continuous query, but for time = NOW. Use a WINDOW, or SINCE INTERVAL '1' HOUR AGO
SELECT EARLIER(speed, INTERVAL '1' DAY) FROM v;
> refused: line 1, column 8: EARLIER takes an aggregate and an interval, as in EARLIER(AVG(speed), INTERVAL '7' DAY)
SELECT EARLIER(COUNT(*), INTERVAL '31' DAY) FROM v;
> refused: line 1, column 26: EARLIER must look back by less than the retention of v, 30d
SELECT EARLIER(COUNT(*), INTERVAL '1' MINUTE) FROM v [WINDOW INTERVAL '1' HOUR];
> refused: line 1, column 26: EARLIER must look back by at least the window's step, 1h
SELECT EARLIER(COUNT(*), INTERVAL '1' DAY), EARLIER(COUNT(*), INTERVAL '7' DAY) FROM v;
> refused: line 1, column 45: every EARLIER of a query must look back by the same interval
SELECT EARLIER(COUNT(*), INTERVAL '1' DAY) FROM v FRACTION 10%;
> refused: line 1, column 8: EARLIER is not supported with a budget
SELECT COUNT(*) FROM v SINCE TIMESTAMP 'yesterday';
> refused: line 1, column 24: 'yesterday' is not a time, such as '2016-07-01 08:00:00'

# a stream that cannot be kept is refused
CREATE STREAM s WITH (format = 'csv', retention = '30d', columns = 'vid, speed');
> refused: line 1, column 39: stream: no column looks like the time. The columns are vid, speed. Name it with the option time.
CREATE STREAM s WITH (format = 'csv', retention = '30d', columns = 'vid, time', index = 'segmnt');
> refused: line 1, column 81: there is no column segmnt. Known are vid, time.
CREATE STREAM s WITH (format = 'csv', retention = '30d', columns = 'vid, time', index = 'time');
> refused: line 1, column 81: records are looked up by a text or a number, which time is not. The time needs no index
