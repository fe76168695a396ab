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
