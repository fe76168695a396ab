-- Valid SQL that the engine refuses by name. When it learns one of these, move the case to the file of its subject.
!file t.csv
| vid,time,lon,lat,speed
| 1,2024-01-01 00:10:00,1,1,1
!file l.csv
| vid,most
| 1,x
CREATE STREAM t FROM 't.csv';
CREATE TABLE l FROM 'l.csv';
CREATE LAYER zones FROM 'zones.geojson';
CREATE STREAM taxis WITH (columns = 'vid BIGINT, ts TIMESTAMP, lon, lat, speed DOUBLE, "a b" VARCHAR(9)', entity = 'vid', time = 'ts');

# queries over queries
SELECT vid FROM t UNION SELECT vid FROM t;
> refused: line 1, column 19: UNION is not supported
SELECT vid FROM (SELECT vid FROM t);
> refused: line 1, column 17: subqueries are not supported

# joins of other kinds
SELECT speed FROM t JOIN l ON most > speed;
> refused: line 1, column 36: a table is joined on equality, as in ON l.id = t.id
SELECT speed FROM t FULL JOIN l ON l.vid = t.vid;
> refused: line 1, column 21: FULL JOIN is not supported
SELECT speed FROM t CROSS JOIN l;
> refused: line 1, column 21: CROSS JOIN is not supported
SELECT speed FROM t RIGHT JOIN zones z ON ST_Covers(z, t);
> refused: line 1, column 1: RIGHT JOIN is supported only with aggregates, grouped by nothing but the region's properties
SELECT speed FROM t JOIN zones a ON ST_Covers(a, t) JOIN zones b ON ST_Covers(b, t);
> refused: line 1, column 58: a join of two layers in one query is not supported

# a layer or a table by itself
SELECT name FROM zones;
> refused: line 1, column 18: a query reads FROM a stream, and joins layers and tables to it. zones is no stream
SELECT most FROM l;
> refused: line 1, column 18: a query reads FROM a stream, and joins layers and tables to it. l is no stream

# windows and emission
SELECT vid FROM taxis [WINDOW 1m];
> refused: line 1, column 23: a WINDOW is not supported without an aggregate. EMIT REALTIME shows each record
SELECT COUNT(*) FROM taxis EMIT REALTIME;
> refused: line 1, column 28: EMIT REALTIME is not supported with aggregates. Use EMIT EVERY INTERVAL '1' SECOND
SELECT COUNT(*) FROM taxis WHERE time = NOW EMIT EVERY 1m;
> refused: line 1, column 39: joins, aggregates, DISTINCT and SINCE are not supported with time = NOW in a continuous query
SELECT window_end AS e FROM taxis WHERE time = NOW EMIT EVERY 1m;
> refused: line 1, column 46: with time = NOW, window_start and window_end cannot be part of another column
SELECT EARLIER(COUNT(*), INTERVAL '1' DAY) FROM t [WINDOW 1h];
> refused: line 1, column 8: EARLIER needs a stream's history, and t keeps none. Only a Kafka or push stream can, with the option retention

# tracks under other operators
SELECT COUNT(*) FROM EVENTS(taxis, zones) [WINDOW INTERVAL '1' MINUTE];
> refused: line 1, column 1: windows, aggregates and DISTINCT are not supported over EVENTS on an endless stream. Write its rows INTO a topic, and read that as a stream
SELECT * FROM zones z JOIN EVENTS(taxis, zones) e ON ST_Covers(z, e) EMIT REALTIME;
> refused: line 1, column 28: SYNOPSIS and EVENTS stand first in FROM
CREATE STREAM kept WITH (columns = 'vid BIGINT, time, lon, lat', entity = 'vid', retention = '1d');
SELECT * FROM EVENTS(kept, zones);
> refused: line 1, column 1: EVENTS is not supported over a stream's history. To follow kept from now on, add EMIT REALTIME
