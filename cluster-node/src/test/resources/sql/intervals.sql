-- The type INTERVAL, and weeks.
!file t.csv
| vid,time,ended,wait
| 1,2024-01-03 00:10:00,2024-01-04 02:13:04.5,5 minutes
| 2,2024-01-07 23:00:00,2024-01-07 22:59:30,1 day 02:00:00
| 3,2024-01-08 00:00:00,,soon
CREATE STREAM t FROM 't.csv';

# a time minus a time is an interval
SELECT vid, ended - time AS lasted, CAST(ended - time AS VARCHAR) AS text, EXTRACT(EPOCH FROM ended - time) AS seconds FROM t;
> vid, lasted, text, seconds
> 1, PT26H3M4.5S, 1 day 02:03:04.5, 93784.5
> 2, PT-30S, '-00:00:30', -30.0
> 3, NULL, NULL, NULL
SELECT EXTRACT(DAY FROM ended - time) d, EXTRACT(HOUR FROM ended - time) h, DATE_PART('minute', ended - time) m, EXTRACT(SECOND FROM ended - time) s FROM t;
> d, h, m, s
> 1, 2, 3, 4.5
> 0, 0, 0, -30.0
> NULL, NULL, NULL, NULL

# intervals add, scale and divide
SELECT INTERVAL '1' HOUR + INTERVAL '90' SECOND a, INTERVAL '1' HOUR - '2h' b, -INTERVAL '1' WEEK c, vid * INTERVAL '1.5' MINUTE d,
  INTERVAL '1' SECOND / 3 e, INTERVAL '1' HOUR / INTERVAL '8' MINUTE f, INTERVAL '1' DAY / 0 g, INTERVAL '1' DAY * 1e30 h, ABS(ended - time) i FROM t WHERE vid = 2;
> a, b, c, d, e, f, g, h, i
> PT1H1M30S, PT-1H, PT-168H, PT3M, PT0.333S, 7.5, NULL, NULL, PT30S

# an interval moves a time
SELECT time + (ended - time) / 2 AS middle, INTERVAL '1' DAY + time AS tomorrow, time - CAST(wait AS INTERVAL) AS since FROM t;
> middle, tomorrow, since
> 2024-01-03T13:11:32.250Z, 2024-01-04T00:10Z, 2024-01-03T00:05Z
> 2024-01-07T22:59:45Z, 2024-01-08T23:00Z, 2024-01-06T21:00Z
> NULL, 2024-01-09T00:00Z, NULL

# intervals compare, sort and group
SELECT vid FROM t WHERE ended - time > INTERVAL '1' DAY OR ended - time BETWEEN '-1 min' AND '00:00:00';
> vid
> 1
> 2
SELECT vid FROM t ORDER BY ended - time;
> vid
> 2
> 1
> 3
SELECT GREATEST(ended - time, INTERVAL '0' SECOND) AS lasted, COUNT(*), MAX(ended - time) FROM t GROUP BY 1;
> lasted, count, max
> PT0S, 2, PT-30S
> PT26H3M4.5S, 1, PT26H3M4.5S

# the text of an interval reads back
SELECT CAST(time - ended AS VARCHAR) a, CAST(CAST(time - ended AS VARCHAR) AS INTERVAL) = time - ended b FROM t;
> a, b
> -1 days -02:03:04.5, true
> '00:00:30', true
> NULL, NULL

# an interval is no number
SELECT vid FROM t WHERE ended - time > 60;
> refused: line 1, column 38: an interval is needed here, but this is a number. Give it a unit, as in x * INTERVAL '1' SECOND
SELECT CAST(ended - time AS DOUBLE) FROM t;
> refused: line 1, column 8: CAST cannot make a number of an interval. EXTRACT(EPOCH FROM x) gives its seconds
SELECT time + 5 FROM t;
> refused: line 1, column 15: an interval is needed here, but this is a number. Give it a unit, as in x * INTERVAL '1' SECOND
SELECT time + time FROM t;
> refused: line 1, column 15: an interval is needed here, but this is a time
SELECT CAST(wait AS INTERVAL) > '1 month' FROM t;
> refused: line 1, column 31: '1 month' is not an interval, such as '5 minutes'
SELECT EXTRACT(YEAR FROM ended - time) FROM t;
> refused: line 1, column 16: EXTRACT has no part 'YEAR'. Known are DAY, HOUR, MINUTE, SECOND, EPOCH.
CREATE STREAM s WITH (columns = 'wait INTERVAL');
> refused: line 1, column 23: a column cannot be read as INTERVAL. Declare wait as VARCHAR, and CAST it in the query

# a week starts on Monday, and seven days on Thursday
SELECT COUNT(*) FROM t [WINDOW 1w];
> window_start, window_end, count
> 2024-01-01T00:00Z, 2024-01-08T00:00Z, 2
> 2024-01-08T00:00Z, 2024-01-15T00:00Z, 1
SELECT COUNT(*) FROM t [WINDOW INTERVAL '7' DAY];
> window_start, window_end, count
> 2023-12-28T00:00Z, 2024-01-04T00:00Z, 1
> 2024-01-04T00:00Z, 2024-01-11T00:00Z, 2
SELECT COUNT(*) FROM t [WINDOW INTERVAL '2' WEEK] EMIT EVERY 1 WEEK;
> window_start, window_end, count
> 2023-12-25T00:00Z, 2024-01-08T00:00Z, 2
> 2024-01-01T00:00Z, 2024-01-15T00:00Z, 3
> 2024-01-08T00:00Z, 2024-01-22T00:00Z, 1

# a week follows the clock over a change
!file spring.csv
| time
| 2024-03-31 23:30:00
| 2024-04-01 00:30:00
CREATE STREAM spring FROM 'spring.csv' WITH (time_zone = 'Europe/Rome');
SELECT COUNT(*) FROM spring [WINDOW 1 WEEK];
> window_start, window_end, count
> 2024-03-25T00:00+01:00, 2024-04-01T00:00+02:00, 1
> 2024-04-01T00:00+02:00, 2024-04-08T00:00+02:00, 1
