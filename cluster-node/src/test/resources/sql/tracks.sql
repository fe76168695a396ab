-- SYNOPSIS and EVENTS. Vehicle 7 drives from west into east and turns north; 8 stays in east.
CREATE LAYER zones FROM 'zones.geojson';
!file trip.csv
| vid,time,lon,lat,load
| 7,2024-01-01 00:00:00,1.998,1,2
| 7,2024-01-01 00:00:10,1.999,1,2
| 8,2024-01-01 00:00:12,3,1,4
| 7,2024-01-01 00:00:20,2.0005,1,3
| 7,2024-01-01 00:00:30,2.0015,1,3
| 7,2024-01-01 00:00:40,2.0015,1.001,3
| 8,2024-01-01 00:00:42,3.0005,1,4
| 7,2024-01-01 00:00:50,2.0015,1.002,5
CREATE STREAM trip FROM 'trip.csv' WITH (columns = 'vid BIGINT, time, lon, lat, load BIGINT', entity = 'vid');
CREATE STREAM v WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, load BIGINT', entity = 'vid', lateness = '1s', idle = '1h');

# the events of a file repeat its columns
SELECT * FROM EVENTS(trip, zones);
> entity, time, event, region, cause, lon, lat, load
> 7, 2024-01-01T00:00Z, enter, west, first_seen, 1.998, 1.0, 2
> 7, 2024-01-01T00:00:20Z, exit, west, crossed, 2.0005, 1.0, 3
> 7, 2024-01-01T00:00:20Z, enter, east, crossed, 2.0005, 1.0, 3
> 8, 2024-01-01T00:00:12Z, enter, east, first_seen, 3.0, 1.0, 4
SELECT entity, time, event, region FROM EVENTS(trip, zones, dwell = '25s') WHERE event = 'dwell';
> entity, time, event, region
> 7, 2024-01-01T00:00:50Z, dwell, east
> 8, 2024-01-01T00:00:42Z, dwell, east

# a synopsis keeps the fixes that tell the route
SELECT * FROM SYNOPSIS(trip, zones, profile = 'road', max_error = '20m') WHERE entity = 7;
> entity, time, lon, lat, speed, heading, labels, regions
> 7, 2024-01-01T00:00Z, 1.998, 1.0, 11.118, 90.0, start|enter, west
> 7, 2024-01-01T00:00:10Z, 1.999, 1.0, 11.118, 90.0, shape, west
> 7, 2024-01-01T00:00:20Z, 2.0005, 1.0, 16.677, 90.0, speed_change_start|exit|enter, east
> 7, 2024-01-01T00:00:30Z, 2.0015, 1.0, 11.118, 90.0, speed_change_end|turn, east
> 7, 2024-01-01T00:00:50Z, 2.0015, 1.002, 11.12, 0.0, end, east

# over a file the rows can be filtered, joined, grouped and sorted
!file f.csv
| mmsi,time,lon,lat,load
| 7,2026-01-01 02:00,3,1,5
| 7,2026-01-01 00:00,1,1,2
| x,2026-01-01 00:00,3,1,4
| 7,2026-01-01 00:00,1,1,2
!file names.csv
| id,name
| 7,Alba
!file ports.csv
| name,wkt
| quay,POINT (3.001 1)
CREATE STREAM f FROM 'f.csv';
CREATE TABLE names FROM 'names.csv';
CREATE LAYER ports FROM 'ports.csv' WITH (points_and_lines = true);
SELECT region, SUM(load) AS total FROM EVENTS(f, zones) WHERE event = 'enter' GROUP BY region ORDER BY total DESC;
> region, total
> east, 9.0
> west, 2.0
> warning: 1 fix dropped as duplicate
SELECT n.name, e.event FROM EVENTS(f, ports, near = '200m') e JOIN names n ON n.id = e.entity LIMIT 1;
> name, event
> Alba, near
> warning: 1 fix dropped as duplicate
SELECT z.name, COUNT(*) FROM SYNOPSIS(trip, profile = 'road') s JOIN zones z ON ST_Covers(z, s) GROUP BY z.name;
> name, count
> east, 5
> west, 1

# a stream gives the events of the same fixes as a file, until an entity expires
CREATE QUERY q AS SELECT entity, time, event, region, cause, load FROM EVENTS(v, zones, expire = '30m') WHERE entity = 7;
!push v
| vid,time,lon,lat,load
| 7,2024-01-01 00:00:00,1.998,1,2
| 7,2024-01-01 00:00:10,1.999,1,2
| 8,2024-01-01 00:00:12,3,1,4
| 7,2024-01-01 00:00:20,2.0005,1,3
| 7,2024-01-01 00:00:30,2.0015,1,3
| 7,2024-01-01 00:00:40,2.0015,1.001,3
| 8,2024-01-01 00:00:42,3.0005,1,4
| 7,2024-01-01 00:00:50,2.0015,1.002,5
!push v x20
| vid,time,lon,lat,load
| 9,2024-01-01 00:05:00,50,1,0
!rows q 3
> entity, time, event, region, cause, load, note
> 7, 2024-01-01T00:00Z, enter, west, first_seen, 2, exact
> 7, 2024-01-01T00:00:20Z, exit, west, crossed, 3, exact
> 7, 2024-01-01T00:00:20Z, enter, east, crossed, 3, exact
!push v x20
| vid,time,lon,lat,load
| 9,2024-01-01 00:59:00,50,1,0
!rows q 1
> entity, time, event, region, cause, load, note
> 7, 2024-01-01T00:00:50Z, exit, east, lost, 5, exact

# what tracks cannot do is refused by name
SELECT * FROM EVENTS(v) EMIT REALTIME;
> refused: line 1, column 15: EVENTS takes a stream and a layer, as in EVENTS(taxis, zones)
SELECT * FROM EVENTS(v, zone) EMIT REALTIME;
> refused: line 1, column 15: EVENTS takes a stream, then a layer, and there is no layer zone. Did you mean zones?
SELECT * FROM EVENTS(v, zones, dwel = '5m') EMIT REALTIME;
> refused: line 1, column 32: a call of EVENTS has no option dwel. Did you mean dwell?
SELECT * FROM EVENTS(v, zones, near = 500) EMIT REALTIME;
> refused: line 1, column 15: the option near: "500" is not a length, such as 50m, 2km, 200ft or 1nm
SELECT * FROM SYNOPSIS(v) EMIT REALTIME;
> refused: line 1, column 15: a synopsis needs the option profile: vessel, aircraft or road
SELECT * FROM EVENTS(v, zones);
> refused: line 1, column 1: a one-time query needs a stream's history, which the option retention keeps. To follow v from now on, add EMIT REALTIME
SELECT speed FROM EVENTS(v, zones) EMIT REALTIME;
> refused: line 1, column 8: there is no column speed. Known are entity, time, event, region, cause, lon, lat, load.
SELECT * FROM EVENTS(v, zones) EMIT REALTIME FRACTION 5%;
> refused: line 1, column 1: a budget needs COUNT, SUM or AVG to estimate
CREATE QUERY q INTO 'kafka://127.0.0.1:1/t' WITH (format = 'turtle') AS SELECT lon FROM v;
> refused: line 1, column 51: only SYNOPSIS and EVENTS can be written as RDF
