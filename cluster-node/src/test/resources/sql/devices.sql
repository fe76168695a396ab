# Not available in AIS is NULL in every use
!file ais.csv
| MMSI,SOG,COG,Heading
| 1,102.3,360.0,511
| 2,10,90,91
CREATE STREAM ais FROM 'ais.csv';
SELECT * FROM ais;
> MMSI, SOG, COG, Heading
> 1, NULL, NULL, NULL
> 2, 10, 90, 91
SELECT COUNT(*) AS fast, AVG(sog) AS mean, MAX(heading) AS most FROM ais WHERE sog > 5 OR cog = 360;
> fast, mean, most
> 1, 10.0, 91

# A history of AIS has them as NULL too
CREATE STREAM ships WITH (format = 'csv', columns = 'mmsi, time, sog, heading DOUBLE', retention = '36500d');
!push ships
| mmsi,time,sog,heading
| 1,1709632800,102.3,511
| 2,1709632801,10,91
SELECT COUNT(*) AS records, AVG(sog) AS mean, MAX(heading) AS most FROM ships;
> records, mean, most
> 2, 10.0, 91

# On a stream that lists no columns, each record shows whether it is of AIS
CREATE STREAM mixed;
CREATE QUERY speeds AS SELECT speed FROM mixed EMIT REALTIME;
!push mixed
| mmsi,lon,lat,speed
| 1,1,1,102.3
!push mixed
| plate,lon,lat,speed
| 1,1,1,102.3
!rows speeds 2
> speed, note
> NULL, exact
> 102.3, exact

# An altitude of ground counts as 0
!file air.csv
| icao24,alt_baro
| a,ground
| b,300
| c,3000
CREATE STREAM air FROM 'air.csv';
SELECT icao24 FROM air WHERE alt_baro < 1000;
> icao24
> a
> b

# Dates serve days, but not hours
!file days.csv
| date
| 2024-03-05
CREATE STREAM days FROM 'days.csv';
SELECT COUNT(*) AS n FROM days [WINDOW INTERVAL '1' DAY];
> window_start, window_end, n
> 2024-03-05T00:00Z, 2024-03-06T00:00Z, 1
SELECT COUNT(*) AS n FROM days [WINDOW INTERVAL '1' DAY] EMIT EVERY INTERVAL '6' HOUR;
> refused: line 1, column 27: days.csv, column date: "2024-03-05" and the others are dates without a time of day, which tracks and windows within a day need. Name the column that has the time of day with the option time.
SELECT EXTRACT(HOUR FROM time) AS h FROM days;
> refused: line 1, column 42: days.csv, column date: "2024-03-05" and the others are dates without a time of day, which tracks and windows within a day need. Name the column that has the time of day with the option time.

# A repeated local time stops only a query whose answer depends on its pass
!file night.csv
| time
| 2024-10-27 02:30:00
CREATE STREAM night FROM 'night.csv' WITH (time_zone = 'Europe/Berlin');
SELECT COUNT(*) AS n FROM night [WINDOW INTERVAL '3' HOUR] WHERE time >= DATE '2024-10-01';
> window_start, window_end, n
> 2024-10-27T00:00+02:00, 2024-10-27T03:00+01:00, 1
SELECT EXTRACT(HOUR FROM time) AS h FROM night;
> h
> 2
SELECT COUNT(*) AS n FROM night [WINDOW INTERVAL '1' HOUR];
> failed: night.csv, line 2: a local time that a daylight saving change repeats, and the order of the rows does not show which of the two it is. Give files, not a pipe, with the rows as they were recorded; or give the option repeated_hour earlier or later. The row is: 2024-10-27 02:30:00
CREATE STREAM told FROM 'night.csv' WITH (time_zone = 'Europe/Berlin', repeated_hour = 'later');
SELECT time FROM told;
> time
> 2024-10-27T02:30+01:00

# A stream places a repeated time by the record before it, and rejects what stays open
CREATE STREAM local WITH (format = 'csv', columns = 'time', time_zone = 'Europe/Berlin');
CREATE QUERY times AS SELECT time FROM local EMIT REALTIME;
!push local
| time
| 2024-10-27 02:30:00
| 2024-10-27 01:55:00
| 2024-10-27 02:10:00
| 2024-10-27 02:30:00
| 2024-10-27 02:50:00
!rows times 4
> time, note
> 2024-10-27T01:55+02:00, exact
> 2024-10-27T02:10+02:00, exact
> 2024-10-27T02:30+02:00, exact
> 2024-10-27T02:50+02:00, exact
!push local
| time
| 2024-10-27 02:05:00
| 20241027120000
| 241027120000
| 2024-10-27 25:10:00
!rows times 3
> time, note
> 2024-10-27T02:05+01:00, exact
> 2024-10-27T12:00+01:00, exact
> 2024-10-28T01:10+01:00, exact
!show 2 reason,record OF REJECTS FOR local
> reason, record
> ambiguous_time, 2024-10-27 02:30:00
> ambiguous_time, '241027120000'

# A stream rejects a bare date under hourly windows
CREATE STREAM dated WITH (format = 'csv', columns = 'time');
CREATE QUERY hourly AS SELECT COUNT(*) AS n FROM dated [WINDOW INTERVAL '1' HOUR];
!push dated
| time
| 2024-03-05
!show 1 reason OF REJECTS FOR dated
> reason
> missing_time

# A bare date has no hour, also after MIN or MAX in a subquery
!file dates.csv
| vid,time
| 1,2024-03-05
CREATE STREAM dates FROM 'dates.csv';
SELECT EXTRACT(HOUR FROM time) AS hour FROM (SELECT vid, MIN(time) AS time FROM dates GROUP BY vid);
> refused: line 1, column 81: dates.csv, column time: "2024-03-05" and the others are dates without a time of day, which tracks and windows within a day need. Name the column that has the time of day with the option time.
SELECT EXTRACT(DAY FROM time) AS day FROM (SELECT vid, MAX(time) AS time FROM dates GROUP BY vid);
> day
> 5

# A stream's column that is named UTC is in UTC, and scaled degrees are degrees
CREATE STREAM zoned WITH (format = 'csv', columns = 'time_utc, lon, lat', time_zone = 'America/New_York', degree_scale = '1e7');
CREATE QUERY placed AS SELECT time, lon, lat FROM zoned EMIT REALTIME;
!push zoned
| time_utc,lon,lat
| 2024-03-05 02:00:00,105000000,505000000
!rows placed 1
> time, lon, lat, note
> 2024-03-04T21:00-05:00, 10.5, 50.5, exact
