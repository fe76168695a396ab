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
> read t (a file): lon, lat, speed, vid
> filter records: vid < 3
> inner join layer zones by geohash cell, then polygon
> filter joined rows: code = 1
> aggregate by name on each thread, then merge
> keep groups with: 1 < s
> emit name, s

# tracks read only the columns in use
EXPLAIN SELECT event FROM EVENTS(t, zones);
> plan
> read t (a file): lon, lat, time, vid
> send each fix to the tracker of its vid, and put them in time order
> drop duplicates and impossible jumps
> link to layer zones
> emit event

# only lookups run without a job
EXPLAIN SELECT * FROM v WHERE vid IN (1, 2) ORDER BY time DESC LIMIT 50 BY vid;
> plan
> read v (pushed): lon, lat, time, vid, speed, kind
> look up 2 of vid in the history for the newest 50, without a job
> filter records: IN(vid, 1, 2)
> sort by time DESC
> keep the first 50 of each vid
> emit vid, time, lon, lat, speed, kind
EXPLAIN SELECT * FROM v WHERE vid = 1 AND speed > 3 ORDER BY time DESC LIMIT 50;
> plan
> read v (pushed): lon, lat, time, vid, speed, kind
> look up 1 of vid in the history, without a job
> filter records: (vid = 1) AND (3 < speed)
> sort by time DESC
> keep the first 50
> emit vid, time, lon, lat, speed, kind
EXPLAIN SELECT COUNT(*) FROM v WHERE kind = 'a' AND time > TIMESTAMP '2024-01-01 01:00:00' - INTERVAL '1' HOUR;
> plan
> read v (pushed): time, kind
> look up 1 of kind in the history from 2024-01-01T00:00:00.001Z, as a batch job
> filter records: (kind = 'a') AND (TIMESTAMP '2024-01-01T00:00:00Z' < time)
> aggregate on each thread, then merge
> emit count

# a window without an end is continuous, also with a history, and may share a plan
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid = 1;
> plan
> read v (pushed): time, vid
> filter records: vid = 1
> aggregate on each thread, then merge
> windows of 10s every 10s in UTC
> emit window_start, window_end, count, note
> share a plan with the queries that differ only in the literals of vid; none runs now

# what would differ in a shared plan has its own
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s];
> plan
> read v (pushed): time
> aggregate on each thread, then merge
> windows of 10s every 10s in UTC
> emit window_start, window_end, count, note
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid = 1 OR vid = 2;
> plan
> read v (pushed): time, vid
> filter records: (vid = 1) OR (vid = 2)
> aggregate on each thread, then merge
> windows of 10s every 10s in UTC
> emit window_start, window_end, count, note
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid NOT IN (1, 2);
> plan
> read v (pushed): time, vid
> filter records: NOT(IN(vid, 1, 2))
> aggregate on each thread, then merge
> windows of 10s every 10s in UTC
> emit window_start, window_end, count, note
EXPLAIN SELECT COUNT(*) FROM v [WINDOW 10s] WHERE vid = 1 FRACTION 10%;
> plan
> read v (pushed): time, vid
> sample with srs for a fraction of 10%, at 95% confidence
> filter records: vid = 1
> aggregate on each thread, then merge
> windows of 10s every 10s in UTC
> emit window_start, window_end, count, count_low, count_high, sampled, note
EXPLAIN SELECT COUNT(*) FROM v [WINDOW UNBOUNDED] WHERE vid = 1;
> plan
> read v (pushed): time, vid
> filter records: vid = 1
> aggregate on each thread, then merge
> running totals every 1s in UTC
> emit window_start, window_end, count, note
EXPLAIN SELECT z.name, COUNT(*) FROM v [WINDOW 10s] RIGHT JOIN zones z ON ST_Covers(z, v) WHERE vid = 1 GROUP BY z.name;
> plan
> read v (pushed): lon, lat, time, vid
> filter records: vid = 1
> right join layer zones by geohash cell, then polygon
> aggregate by name on each thread, then merge
> windows of 10s every 10s in UTC
> emit window_start, window_end, name, count, note
EXPLAIN SELECT vid FROM v WHERE kind = 'bus' AND time = NOW EMIT EVERY 10s;
> plan
> read v (pushed): time, vid, kind
> keep the latest record of each vid, and show it every 10s in UTC
>   if kind = 'bus'
> emit window_start, window_end, vid, note
