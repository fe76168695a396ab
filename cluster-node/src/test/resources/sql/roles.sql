-- Which time, position and entity a subquery gives its reader.
CREATE LAYER zones FROM 'zones.geojson';
!file t.csv
| vid,time,lon,lat,to_lon,to_lat,back
| 1,2024-01-01 00:10:00,1,1,3,1,2024-01-01 05:10:00
CREATE STREAM t FROM 't.csv' WITH (entity = 'vid');

# lon and lat take the place of a geometry that is not selected
WITH a AS (SELECT lon, lat, ST_Point(to_lon, to_lat) AS geometry FROM t), b AS (SELECT lon, lat FROM a)
SELECT z.name FROM b JOIN zones z ON ST_Covers(z, b);
> name
> west

# a selected point takes the place of lon and lat
SELECT lon FROM SYNOPSIS((SELECT ST_Point(to_lon, to_lat) AS geometry FROM t), profile = 'road');
> lon
> 3.0

# a position that is not selected is left behind
SELECT z.name FROM (SELECT to_lon, to_lat FROM t) s JOIN zones z ON ST_Covers(z, s);
> refused: line 1, column 82: s is a relation without a position or shape. For one, select both lon and lat, or geometry

# half a position is not made whole by the old one
SELECT z.name FROM (SELECT to_lon AS lon, to_lat FROM t) s JOIN zones z ON ST_Covers(z, s);
> refused: line 1, column 89: s is a relation without a position or shape. For one, select both lon and lat, or geometry

# a column called time that is no time does not leave windows to the old one
SELECT COUNT(*) FROM (SELECT CAST(back AS VARCHAR) AS time FROM t) s [WINDOW 1h];
> refused: line 1, column 70: windows need a time, and this relation has none. Select a column AS time

# a column with the entity's name is the entity
SELECT entity FROM SYNOPSIS((SELECT 'van ' || vid AS vid, lon, lat FROM t), profile = 'road');
> entity
> van 1

# a union of two positions does not give the first one twice
SELECT z.name FROM (SELECT lon AS x, lat AS y FROM t UNION ALL SELECT to_lon, to_lat FROM t) u JOIN zones z ON ST_Covers(z, u);
> refused: line 1, column 125: u is a relation without a position or shape. For one, select both lon and lat, or geometry
SELECT z.name FROM (SELECT lon, lat FROM t UNION ALL SELECT to_lon, to_lat FROM t) u JOIN zones z ON ST_Covers(z, u);
> name
> west
> east

# dates serve no hours through a union, a computed time or a group
!file days.csv
| date
| 2024-03-05
CREATE STREAM days FROM 'days.csv';
SELECT COUNT(*) AS n FROM (SELECT time FROM days UNION ALL SELECT time FROM days) u [WINDOW 1d];
> window_start, window_end, n
> 2024-03-05T00:00Z, 2024-03-06T00:00Z, 2
SELECT COUNT(*) AS n FROM (SELECT time FROM days UNION ALL SELECT time FROM days) u [WINDOW 1h];
> refused: line 1, column 45: days.csv, column date: "2024-03-05" and the others are dates without a time of day, which tracks and windows within a day need. Name the column that has the time of day with the option time.
SELECT COUNT(*) AS n FROM (SELECT time + INTERVAL '1' DAY AS time FROM days) u [WINDOW 1h];
> refused: line 1, column 72: days.csv, column date: "2024-03-05" and the others are dates without a time of day, which tracks and windows within a day need. Name the column that has the time of day with the option time.
SELECT COUNT(*) AS n FROM (SELECT DISTINCT time FROM days) u [WINDOW 1h];
> refused: line 1, column 54: days.csv, column date: "2024-03-05" and the others are dates without a time of day, which tracks and windows within a day need. Name the column that has the time of day with the option time.

# SINCE is given once, and not below tracks
CREATE STREAM kept WITH (format = 'csv', columns = 'vid, time, lon, lat', entity = 'vid', retention = '1d');
CREATE QUERY a AS SELECT * FROM SYNOPSIS((SELECT * FROM kept SINCE INTERVAL '1' HOUR AGO));
> refused: line 1, column 33: SINCE and EARLIER are not supported in the input of SYNOPSIS. The stream's option start replays a topic
CREATE QUERY b AS SELECT vid FROM (SELECT * FROM kept SINCE INTERVAL '1' HOUR AGO) SINCE INTERVAL '2' HOUR AGO;
> refused: line 1, column 84: a subquery has SINCE already, and a stream is read from one time. Leave one out
