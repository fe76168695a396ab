-- The functions of numbers, texts and times, with PostgreSQL's meanings.
!file one.csv
| n
| 1
CREATE STREAM one FROM 'one.csv';

# roots, powers and logarithms
SELECT SQRT(2.25) a, POWER(2, 10) b, POW(4, -0.5) c, EXP(0) d, LN(1) e, LOG(1000) f, LOG10(0.01) g, LOG(2, 64) h FROM one;
> a, b, c, d, e, f, g, h
> 1.5, 1024.0, 0.5, 1.0, 0.0, 3.0, -2.0, 6.0

# a result that is no finite number is NULL
SELECT SQRT(-1) a, LN(0) b, POWER(10, 400) c, ASIN(2) d, LOG(1, 5) e, LOG(0, 5) f, MOD(1, 0) g, SQRT(NULL) h FROM one;
> a, b, c, d, e, f, g, h
> NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL

# signs and cutting
SELECT SIGN(-0.2) a, SIGN(0) b, TRUNC(-2.7) c, TRUNC(4.35, 2) d, TRUNC(1299, -2) e, MOD(-7, 3) f, CEILING(-0.5) g, TRUNC(9007199254740993) h FROM one;
> a, b, c, d, e, f, g, h
> -1, 0, -2.0, 4.35, 1200.0, -1, 0.0, 9007199254740993

# angles
SELECT DEGREES(PI()) a, SIN(RADIANS(90)) b, COS(0) c, ROUND(TAN(PI() / 4), 9) d, DEGREES(ASIN(1)) e, ACOS(1) f, DEGREES(ATAN(1)) g, DEGREES(ATAN2(1, -1)) h FROM one;
> a, b, c, d, e, f, g, h
> 180.0, 1.0, 1.0, 1.0, 90.0, 0.0, 45.0, 135.0

# a bucket holds its first bound but not its second
SELECT WIDTH_BUCKET(5.35, 0.024, 10.06, 5) a, WIDTH_BUCKET(0, 0, 10, 5) b, WIDTH_BUCKET(10, 0, 10, 5) c, WIDTH_BUCKET(-9, 0, 10, 5) d, WIDTH_BUCKET(9, 10, 0, 5) e, WIDTH_BUCKET(1, 0, 10, 0) f FROM one;
> a, b, c, d, e, f
> 3, 1, 6, 0, 1, NULL

# GREATEST and LEAST pass over NULL
SELECT GREATEST(1, NULL, 2.5) a, LEAST(NULL, 'b', 'a') b, GREATEST(NULL, NULL) c, LEAST(n, 0) d, NULLIF(n, 1) e, NULLIF(2, NULL) f FROM one;
> a, b, c, d, e, f
> 2.5, a, NULL, 0, NULL, 2

# texts count code points from 1
SELECT LENGTH('a😀') a, SUBSTRING('a😀bc', 2, 2) b, SUBSTR('abc', 0, 2) c, SUBSTR('abc', 3) d, SUBSTR('abc', 9) e, STRPOS('😀ab', 'b') f, STRPOS('a', 'x') g, REVERSE('a😀') h FROM one;
> a, b, c, d, e, f, g, h
> 2, 😀b, a, c, '', 3, 0, 😀a
SELECT SUBSTR('abc', 1, -1) a, SUBSTR('abc', 1.5) b, SUBSTR('abc', LENGTH('abc') - n) c, SUBSTR('abc', 2, 9223372036854775807) d FROM one;
> a, b, c, d
> NULL, NULL, bc, bc

# trimming and padding
SELECT TRIM('  a b ') a, LTRIM('xyaxy', 'yx') b, RTRIM('xyaxy', 'yx') c, LPAD('7', 3, '0') d, RPAD('a', 4, 'xy') e, LPAD('hello', 2) f, LPAD('a', 3, '') g FROM one;
> a, b, c, d, e, f, g
> a b, axy, xya, '007', axyx, he, a

# joining and splitting
SELECT CONCAT('a', NULL, 1.5, TRUE) a, CONCAT_WS('-', 'a', NULL, n) b, CONCAT_WS(NULL, 'a') c, STARTS_WITH('abc', 'ab') d FROM one;
> a, b, c, d
> a1.5true, a-1, NULL, true
SELECT SPLIT_PART('a::b::c', '::', 2) a, SPLIT_PART('a,b,c', ',', -1) b, SPLIT_PART('a,b', ',', 3) c, SPLIT_PART('abc', '', 1) d, SPLIT_PART('a', ',', 0) e FROM one;
> a, b, c, d, e
> b, c, '', abc, NULL

# a text cannot grow without bound
SELECT LENGTH(LPAD('a', 10001)) a, LPAD('a', 2000000000) b, CONCAT(LPAD('', 6000), LPAD('', 6000), LPAD('', 6000)) c FROM one;
> a, b, c
> 10001, NULL, NULL

# times come from seconds, and fall into bins
SELECT TO_TIMESTAMP(1704067800.25) a, TO_TIMESTAMP(1e300) b, DATE_PART('doy', DATE '2024-02-01') c,
  DATE_BIN(INTERVAL '15' MINUTE, TIMESTAMP '2020-02-11 15:44:17', TIMESTAMP '2021-01-01 00:02:30') d, DATE_BIN('0s', DATE '2020-01-01', DATE '2020-01-01') e FROM one;
> a, b, c, d, e
> 2024-01-01T00:10:00.250Z, NULL, 32, 2020-02-11T15:32:30Z, NULL

# TO_CHAR writes on the stream's clock
CREATE STREAM rome FROM 'one.csv' WITH (time_zone = 'Europe/Rome');
SELECT TO_CHAR(TIMESTAMP '2024-07-07T13:05:09.012Z', 'YYYY-MM-DD"T"HH24:MI:SS.MS OF TZ') a, TO_CHAR(DATE '2024-05-05', 'Day|FMDay|dy|Mon|FMMONTH FMDD|HH12 am') b,
  TO_CHAR(DATE '2021-01-03', 'IYYY-"W"IW-ID D DDD "Q"Q yy') c FROM rome;
> a, b, c
> 2024-07-07T15:05:09.012 +02 CEST, Sunday   |Sunday|sun|May|MAY 5|12 am, 2020-W53-7 1 003 Q1 21

# wrong calls are refused
SELECT SQRT(1, 2) FROM one;
> refused: line 1, column 8: SQRT takes 1 argument
SELECT SUBSTR('a') FROM one;
> refused: line 1, column 8: SUBSTR takes 2 arguments or 3
SELECT LENGTH(5) FROM one;
> refused: line 1, column 15: a text is needed here, but this is a number. CAST converts it
SELECT GREATEST(1, 'x') FROM one;
> refused: line 1, column 20: 'x' is not a number
SELECT ST_Distanse(one, one) FROM one;
> refused: line 1, column 8: there is no function ST_DISTANSE. Did you mean ST_DISTANCE?
