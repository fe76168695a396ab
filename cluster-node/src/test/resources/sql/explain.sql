-- The steps that EXPLAIN lists. They follow the planner, so no other file has them.
!file t.csv
| vid,time,lon,lat,speed,kind
| 1,2024-01-01 00:10:00,1,1,10,cab
| 2,2024-01-01 00:20:00,1,1,20,"b""us"
| 1,2024-01-01 00:40:00,2,1,30,cab
| 3,2024-01-01 01:10:00,3,1,,
| 2,2024-01-01 01:50:00,5,1,50,cab
CREATE STREAM t FROM 't.csv';
CREATE LAYER zones FROM 'zones.geojson';
CREATE STREAM v WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, kind VARCHAR', entity = 'vid',
                      index = 'kind', retention = '30d');

# a filter on records comes before the join
EXPLAIN SELECT name, AVG(speed) s FROM t JOIN zones z ON ST_Covers(z, t) WHERE code = 1 AND vid < 3 GROUP BY name HAVING s > 1;
> plan
> emit name, s
>   filter: 1 < avg
>     merge groups
>       gather from all threads
>         aggregate by name
>           filter: code = 1
>             inner join by geohash cell, then polygon
>               filter: vid < 3
>                 read t (a file): speed, lon, lat, vid
>               layer zones

# tracks read only the columns in use
EXPLAIN SELECT event FROM EVENTS(t, zones);
> plan
> emit event
>   gather from all threads
>     follow each vid in time order, drop duplicates and impossible jumps, link to layer zones
>       send to the thread of its vid
>         read t (a file): vid, time, lon, lat

# only lookups run without a job
EXPLAIN SELECT * FROM v WHERE vid IN (1, 2) ORDER BY time DESC LIMIT 50 BY vid;
> plan
> emit vid, time, lon, lat, speed, kind
>   sort by time DESC, and keep the first 50 of each vid
>     gather from all threads
>       filter: IN(vid, 1, 2)
>         read v (look up 2 of vid in the history for the newest 50, without a job): vid, time, lon, lat, speed, kind
EXPLAIN SELECT * FROM v WHERE vid = 1 AND speed > 3 ORDER BY time DESC LIMIT 50;
> plan
> emit vid, time, lon, lat, speed, kind
>   sort by time DESC, and keep the first 50
>     gather from all threads
>       filter: (vid = 1) AND (3 < speed)
>         read v (look up 1 of vid in the history, without a job): vid, time, lon, lat, speed, kind
EXPLAIN SELECT COUNT(*) FROM v WHERE kind = 'a' AND time > TIMESTAMP '2024-01-01 01:00:00' - INTERVAL '1' HOUR;
> plan
> emit count
>   merge groups
>     gather from all threads
>       aggregate
>         filter: (kind = 'a') AND ('2024-01-01T00:00Z' < time)
>           read v (look up 1 of kind in the history from 2024-01-01T00:00:00.001Z, as a batch job): kind, time

# a window without an end is continuous, also with a history, and may share a plan
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid = 1;
> plan
> emit window_start, window_end, count, note
>   merge windows of 10s every 10s in UTC
>     gather from all threads
>       aggregate
>         filter: vid = 1
>           read v (pushed): time, vid
> share a plan with the queries that differ only in the literals of vid; none runs now

# what would differ in a shared plan has its own
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s];
> plan
> emit window_start, window_end, count, note
>   merge windows of 10s every 10s in UTC
>     gather from all threads
>       aggregate
>         read v (pushed): time
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid = 1 OR vid = 2;
> plan
> emit window_start, window_end, count, note
>   merge windows of 10s every 10s in UTC
>     gather from all threads
>       aggregate
>         filter: (vid = 1) OR (vid = 2)
>           read v (pushed): time, vid
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid NOT IN (1, 2);
> plan
> emit window_start, window_end, count, note
>   merge windows of 10s every 10s in UTC
>     gather from all threads
>       aggregate
>         filter: NOT(IN(vid, 1, 2))
>           read v (pushed): time, vid
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid = 1 FRACTION 10%;
> plan
> emit window_start, window_end, count, count_low, count_high, sampled, note
>   merge windows of 10s every 10s in UTC
>     gather from all threads
>       aggregate
>         filter: vid = 1
>           sample with srs for a fraction of 10%, at 95% confidence
>             read v (pushed): time, vid
EXPLAIN SELECT COUNT(*) FROM v [WINDOW UNBOUNDED] WHERE vid = 1;
> plan
> emit window_start, window_end, count, note
>   merge running totals every 1s in UTC
>     gather from all threads
>       aggregate
>         filter: vid = 1
>           read v (pushed): time, vid
EXPLAIN SELECT z.name, COUNT(*) FROM v [WINDOW 10s] RIGHT JOIN zones z ON ST_Covers(z, v) WHERE vid = 1 GROUP BY z.name;
> plan
> emit window_start, window_end, name, count, note
>   merge windows of 10s every 10s in UTC
>     gather from all threads
>       aggregate by name, with a row for each region without records
>         inner join by geohash cell, then polygon
>           filter: vid = 1
>             read v (pushed): time, lon, lat, vid
>           layer zones
EXPLAIN SELECT vid FROM v WHERE kind = 'bus' AND time = NOW EMIT EVERY 10s;
> plan
> emit window_start, window_end, vid, note
>   show the latest records every 10s in UTC, if kind = 'bus'
>     gather from all threads
>       keep the latest record of each vid
>         read v (pushed): vid, kind, time
