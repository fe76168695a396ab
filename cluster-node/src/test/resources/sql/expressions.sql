-- Operators, functions and types.
!file t.csv
| vid,time,lon,lat,speed,kind
| 1,2024-01-01 00:10:00,1,1,10,cab
CREATE STREAM t FROM 't.csv';

# division is exact, and by zero NULL
SELECT 7 / 2, 6 / 2, 1 / 0, -7 % 3, 2 + 3 * -4, 5 - -3 FROM t;
> 7 / 2, 6 / 2, 1 / 0, -7 % 3, 2 + 3 * -4, 5 - -3
> 3.5, 3, NULL, -1, -10, 8

# integers are exact within 64 bits
SELECT 9223372036854775807 + 1 > 9223372036854775807, 9007199254740993 = 9007199254740992.0, 9007199254740993 * 1 FROM t;
> 9223372036854775807 + 1 > 9223372036854775807, 9007199254740993 = 9007199254740992.0, 9007199254740993 * 1
> true, false, 9007199254740993

# NULL follows three-valued logic
SELECT NULL AND FALSE, NULL AND TRUE, NULL OR TRUE, NOT NULL, NULL = NULL FROM t;
> NULL AND FALSE, NULL AND TRUE, NULL OR TRUE, NOT NULL, NULL = NULL
> false, NULL, true, NULL, NULL
SELECT 1 IN (1, NULL), 2 IN (1, NULL), 2 NOT IN (1, 3), vid IN (speed, 1), 2 NOT BETWEEN 3 AND NULL FROM t;
> 1 IN (1, NULL), 2 IN (1, NULL), 2 NOT IN (1, 3), vid IN (speed, 1), 2 NOT BETWEEN 3 AND NULL
> true, NULL, true, true, true

# comparisons take numbers, texts and times
SELECT 1 != 2 a, 1 <> 1 b, 2 <= 2 c, 'B' < 'a' d, speed BETWEEN 10 AND 10 e, time >= DATE '2024-01-01' f, kind IS NOT NULL g FROM t;
> a, b, c, d, e, f, g
> true, false, true, true, true, true, true

# LIKE respects case and counts characters
SELECT 'a%b' LIKE 'a!%_' ESCAPE '!', 'ab' LIKE 'A%', '😀' LIKE '_', 'a.c' LIKE 'a.c%%', 'abc' NOT LIKE '%b' FROM t;
> 'a%b' LIKE 'a!%_' ESCAPE '!', 'ab' LIKE 'A%', '😀' LIKE '_', 'a.c' LIKE 'a.c%%', 'abc' NOT LIKE '%b'
> true, false, true, true, true

# halves round away from zero
SELECT ROUND(2.675, 2) a, ROUND(-2.5) b, ROUND(1250, -2) c, FLOOR(-1.5), CEIL(1.2), ABS(-3) FROM t;
> a, b, c, floor, ceil, abs
> 2.68, -3.0, 1300.0, -2.0, 2.0, 3

# choices and texts
SELECT CASE vid WHEN 2 THEN 'b' WHEN 1 THEN 'a' END a, CASE WHEN NULL THEN 1 END b, COALESCE(NULL, kind), UPPER(kind), LOWER('It''s') FROM t;
> a, b, coalesce, upper, lower
> a, NULL, cab, CAB, it's

# a time has parts
SELECT EXTRACT(MINUTE FROM time) a, EXTRACT(DOW FROM time) b, EXTRACT(EPOCH FROM time) c FROM t;
> a, b, c
> 10, 1, 1704067800
SELECT EXTRACT(YEAR FROM time - INTERVAL '1' HOUR) y, EXTRACT(QUARTER FROM time - INTERVAL '1' HOUR) q,
  EXTRACT(WEEK FROM time - INTERVAL '1' HOUR) w, EXTRACT(DOW FROM time - INTERVAL '1' HOUR) dow,
  EXTRACT(ISODOW FROM time - INTERVAL '1' HOUR) isodow, EXTRACT(DOY FROM time - INTERVAL '1' HOUR) doy FROM t;
> y, q, w, dow, isodow, doy
> 2023, 4, 52, 0, 7, 365
SELECT DATE_TRUNC('week', DATE '2024-05-19') w, DATE_TRUNC('month', DATE '2024-05-19') m, DATE_TRUNC('quarter', DATE '2024-05-19') q FROM t;
> w, m, q
> 2024-05-13T00:00Z, 2024-05-01T00:00Z, 2024-04-01T00:00Z

# times are in the stream's zone
CREATE STREAM local FROM 't.csv' WITH (time_zone = 'Asia/Kolkata');
SELECT time, DATE_TRUNC('day', time) d, EXTRACT(HOUR FROM TIMESTAMP '2024-01-01T00:00:00Z') h FROM local;
> time, d, h
> 2024-01-01T00:10+05:30, 2024-01-01T00:00+05:30, 5

# a geohash has 1 to 12 characters
SELECT GEOHASH(t, 1) a, GEOHASH(t, 7) b, GEOHASH(t, 12) c FROM t;
> a, b, c
> s, s00twy0, s00twy01mtw0
SELECT GEOHASH(t, 13) FROM t;
> refused: line 1, column 8: GEOHASH takes a point or the alias of a stream, and a length from 1 to 12, as in GEOHASH(t, 7)

# a cast of what is no such value is NULL
SELECT CAST('12' AS BIGINT) + 1, CAST(1.5 AS VARCHAR) a, CAST('x' AS DOUBLE) b FROM t;
> CAST('12' AS BIGINT) + 1, a, b
> 13, '1.5', NULL
SELECT CAST(1.5 AS BIGINT) a, CAST(speed AS DOUBLE) b, CAST('true' AS BOOLEAN) c, CAST('2024-03-01 08:00' AS TIMESTAMP) d FROM t;
> a, b, c, d
> NULL, 10, true, 2024-03-01T08:00Z

# ids and codes lose no digit in CSV without coordinates
!file ids
| id,zip,ok
| 9007199254740993,02134,true
|
| 9007199254740992,2134,false
| 9007199254740993, 02134 ,
CREATE STREAM s FROM 'ids';
SELECT id, zip, COUNT(*), COUNT(ok) FROM s GROUP BY id, zip;
> id, zip, count, count_ok
> 9007199254740992, 2134, 1, 1
> 9007199254740993, '02134', 2, 1
SELECT COUNT(*) FROM s WHERE id = 9007199254740993 AND zip = 2134 AND ok;
> count
> 1
SELECT COUNT(*) FROM s;
> count
> 3

# ids and codes lose no digit in JSON without coordinates
!file ids
| {"id":9007199254740993,"zip":"0213\u0034","ok":true}
| {"id":9007199254740992,"zip":2134,"ok":false}
| {"zip":"02134","id":9007199254740993,"ok":null}
CREATE STREAM s FROM 'ids';
SELECT id, zip, COUNT(*), COUNT(ok) FROM s GROUP BY id, zip;
> id, zip, count, count_ok
> 9007199254740992, 2134, 1, 1
> 9007199254740993, '02134', 2, 1
SELECT COUNT(*) FROM s WHERE id = 9007199254740993 AND zip = 2134 AND ok;
> count
> 1
SELECT COUNT(*) FROM s;
> count
> 3

# the usual spellings of a missing value are NULL, and numbers sort before texts
!file s.csv
| n,v
| 1,abc
| 2,NULL
| 3,10
| 4,\N
| 5,9
| 6,N/A
CREATE STREAM s FROM 's.csv';
SELECT n, v FROM s ORDER BY v;
> n, v
> 5, 9
> 3, 10
> 1, abc
> 2, NULL
> 4, NULL
> 6, NULL
SELECT MIN(v), MAX(v), COUNT(v) FROM s;
> min, max, count
> 9, 10, 3

# a field that does not fit its declared type is NULL
!file s.csv
| n,code
| 1,007
| many,12
CREATE STREAM s FROM 's.csv' WITH (columns = 'n BIGINT, code VARCHAR');
SELECT * FROM s;
> n, code
> 1, '007'
> NULL, '12'
> warning: 1 row with a field that is not of the type that the query needs, which counts as NULL. First at s.csv, line 3: many,12

# a value outside the valid range is NULL wherever it is used
!file s.csv
| vid,speed
| 1,10
| 2,20
| 1,30
| 3,
| 2,50
CREATE STREAM s FROM 's.csv' WITH (value = 'speed', valid_range = '15..40');
SELECT SUM(speed), MAX(speed), COUNT(speed), SUM(vid) FROM s;
> sum_speed, max, count, sum_vid
> 50.0, 30, 2, 9.0

# further times are read in the stream's zone, and unreadable ones are reported
!file u.csv
| a,b
| 31/01/2024 10:00,1
| 01/02/2024 11:00,2
| soon,3
CREATE STREAM u FROM 'u.csv' WITH (time_zone = 'Europe/Rome');
SELECT b, EXTRACT(MONTH FROM a) FROM u WHERE a > TIMESTAMP '2024-01-31T09:30:00Z';
> b, extract
> 2, 2
> warning: 1 row with a field that is not of the type that the query needs, which counts as NULL. First at u.csv, line 4: soon,3

# a bad position rejects a record in every query, a bad time only where it is needed
!file s.csv
| time,lon,lat
| 2024-01-01 00:10:00,1,1
| 2024-01-01 00:20:00,1,1
| 2024-01-01 00:30:00,1,
| soon,1,1
CREATE STREAM s FROM 's.csv';
SELECT COUNT(*) FROM s;
> count
> 3
> warning: 1 row rejected as missing_coordinate. First at s.csv, line 4: 2024-01-01 00:30:00,1,
SELECT COUNT(*) FROM s [WINDOW 1h];
> window_start, window_end, count
> 2024-01-01T00:00Z, 2024-01-01T01:00Z, 2
> warning: 1 row rejected as missing_coordinate. First at s.csv, line 4: 2024-01-01 00:30:00,1,
> warning: 1 row rejected as bad_time. If that is a time, give its pattern with the option time_format. First at s.csv, line 5: soon,1,1
