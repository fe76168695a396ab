CREATE LAYER zones FROM 'zones.geojson';

# DELETE erases the records that its condition means, and counts them
CREATE STREAM kept WITH (columns = 'vid BIGINT, time, lon, lat, line', entity = 'vid', index = 'line', retention = '1d');
!push kept
| vid,time,lon,lat,line
| 1,2024-01-01 00:00:00,1,1,a
| 3,2024-01-01 00:00:01,1,1,a
| 3,2024-01-01 00:00:02,3,1,b
| 2,2024-01-01 00:00:03,3,1,b
| 2,2024-01-01 00:00:04,11,1,b
| 4,2024-01-01 00:00:05,1,1,
DELETE FROM kept WHERE vid = 3;
SELECT vid FROM kept WHERE line = 'b' ORDER BY time;
> vid
> 2
> 2
DELETE FROM kept f WHERE EXISTS (SELECT * FROM zones z WHERE z.id = 'far') AND f.lon > 10 AND vid IN (SELECT vid FROM kept WHERE line = 'b');
SELECT vid, lon FROM kept WHERE time = NOW ORDER BY vid;
> vid, lon
> 1, 1.0
> 2, 3.0
> 4, 1.0
DELETE FROM kept;
SELECT COUNT(*) AS n FROM kept;
> n
> 0

# a push stream without a history is erased from its log, with any condition
CREATE STREAM logged WITH (columns = 'vid, time, lon, lat, speed DOUBLE', start = 'earliest');
!push logged
| vid,time,lon,lat,speed
| 1,2024-01-01 00:00:00,1,1,10
| 2,2024-01-01 00:00:01,1,1,10
| 2,2024-01-01 00:00:02,3,1,300
| 3,2024-01-01 00:00:03,11,1,10
| 4,2024-01-01 00:00:04,1,1,
| 5,2024-01-01 00:00:05,1,1,10
DELETE FROM logged WHERE vid IN (SELECT vid FROM logged WHERE speed > 200) OR ST_Covers((SELECT geometry FROM zones WHERE id = 'far'), ST_Point(lon, lat));
DELETE FROM logged WHERE vid = 1;
CREATE QUERY q AS SELECT vid FROM logged EMIT REALTIME;
!rows q 2
> vid, note
> 4, exact
> 5, exact
DELETE FROM logged WHERE speed IS NULL;
> warning: DELETE does not change the rows and aggregates that the query q has made of these records

# DELETE says what it cannot do
!file t.csv
| vid,time
| 1,2024-01-01 00:00:00
CREATE STREAM t FROM 't.csv';
CREATE STREAM s WITH (columns = 'vid BIGINT, time', entity = 'vid', retention = '1d');
DELETE FROM t WHERE vid = 1;
> refused: line 1, column 13: the records of t are in its file, which DELETE does not change
DELETE FROM s WHERE time = NOW;
> refused: line 1, column 13: DELETE does not take time = NOW or AS OF. Give the time of the records
DELETE FROM s WHERE vi = 1;
> refused: line 1, column 21: there is no column vi. Did you mean vid?
DELETE FROM s WHERE vid IN (SELECT vid FROM s EMIT REALTIME);
> refused: line 1, column 29: a DELETE reads what the stream has now, so its subqueries take no WINDOW, EMIT or SINCE
UPDATE s SET vid = 2;
> refused: UPDATE works on tables and layers, but s is a stream. A stream takes its records from its file, its topic or geosieve send, and they can only be deleted
