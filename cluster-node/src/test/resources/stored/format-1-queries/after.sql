-- The catalog and the history.
!show 35 name,queries_in_plan OF QUERIES
> name, queries_in_plan
> alert, 1
> alert_1, 2
> alert_2, 2
> alike, 1
> backwards, 1
> budget, 1
> compared, 1
> count_1, 3
> count_12, 3
> count_23, 3
> crowded_1, 2
> crowded_2, 2
> everyone, 1
> forwards, 1
> half, 1
> hidden, 1
> keyed, 1
> left_join, 1
> line_a, 2
> line_ab, 2
> lines, 1
> nearby, 1
> right_join, 1
> route_1, 1
> route_2, 1
> ship_route, 1
> ship_visits, 1
> since, 1
> sliding, 1
> speeding, 1
> totals, 1
> visits_1, 1
> visits_3, 1
> where_2, 2
> where_3, 2
SELECT line, COUNT(*), SUM(speed), SUM(riders), MIN(time), MAX(time) FROM v GROUP BY line;
> line, count, sum_speed, sum_riders, min, max
> A, 29, 909.5, 72.0, 2024-03-04T08:00:01Z, 2024-03-04T08:02:21Z
> B, 15, 785.5, 46.0, 2024-03-04T08:00:02Z, 2024-03-04T08:02:22Z
> NULL, 15, 1259.0, 34.0, 2024-03-04T08:00:04Z, 2024-03-04T08:02:24Z
SELECT COUNT(*), SUM(speed) FROM v WHERE line = 'B';
> count, sum
> 15, 785.5
SELECT * FROM v WHERE time = NOW ORDER BY vid;
> vid, time, lon, lat, speed, line, riders
> 1, 2024-03-04T08:02:21Z, 1.9984, 1.0, NULL, A, 0
> 2, 2024-03-04T08:02:22Z, 3.007, 1.0, 58.25, B, 4
> 3, 2024-03-04T08:02:13Z, 1.013, 1.0, 27.5, A, 1
> 4, 2024-03-04T08:02:24Z, 7.0, 1.0, 83.25, NULL, 1
SELECT * FROM v WHERE vid = 1 AND time = TIMESTAMP '2024-03-04 08:00:45' AS OF;
> vid, time, lon, lat, speed, line, riders
> 1, 2024-03-04T08:00:41Z, 1.9924, 1.0, 59.75, A, 4

-- The queries go on. The first record is out of order, and within the lateness.
!push v
| vid,time,lon,lat,speed,line,riders
| 5,2024-03-04 08:02:22,7,1,1.25,,7
!push v
| vid,time,lon,lat,speed,line,riders
| 1,2024-03-04 08:02:31,1.999,1,48.25,A,0
| 2,2024-03-04 08:02:32,3.007,1,9.25,B,0
| 4,2024-03-04 08:02:34,7,1,95.25,,1
| 1,2024-03-04 08:02:41,1.9996,1,51,A,2
| 2,2024-03-04 08:02:42,3.007,1,6,B,4
| 4,2024-03-04 08:02:44,7,1,92,,5
| 1,2024-03-04 08:02:51,2.0002,1,40.75,A,0
| 2,2024-03-04 08:02:52,3.007,1,6.5,B,4
| 4,2024-03-04 08:02:54,7,1,82,,0
| 1,2024-03-04 08:03:01,2.0008,1,46,A,2
| 2,2024-03-04 08:03:02,3.007,1,8.5,B,3
| 4,2024-03-04 08:03:04,7,1,73.75,,1
| 1,2024-03-04 08:03:11,2.0014,1,52.5,A,4
| 2,2024-03-04 08:03:12,3.007,1,6.5,B,2
| 4,2024-03-04 08:03:14,7,1,91.75,,2
| 1,2024-03-04 08:03:21,2.002,1.001,42.75,A,5
| 2,2024-03-04 08:03:22,3.007,1,2.75,B,5
| 4,2024-03-04 08:03:24,7,1,83.75,,2
| 1,2024-03-04 08:03:31,2.0026,1.002,46.5,A,3
| 2,2024-03-04 08:03:32,3.007,1,7.75,B,1
| 4,2024-03-04 08:03:34,7,1,,,4
| 1,2024-03-04 08:03:41,2.0032,1.003,47.5,A,2
| 2,2024-03-04 08:03:42,3.007,1,,B,1
| 4,2024-03-04 08:03:44,7,1,,,2
| 1,2024-03-04 08:03:51,2.0038,1.004,46.25,A,5
| 2,2024-03-04 08:03:52,3.007,1,3.5,B,4
| 4,2024-03-04 08:03:54,7,1,86,,5
| 1,2024-03-04 08:04:01,2.0044,1.005,56,A,3
| 2,2024-03-04 08:04:02,3.007,1,8,B,5
| 4,2024-03-04 08:04:04,7,1,84.5,,0
| 1,2024-03-04 08:04:11,2.005,1.006,47.25,A,3
| 2,2024-03-04 08:04:12,3.007,1,6.25,B,4
| 4,2024-03-04 08:04:14,7,1,91,,0
!push ships
| mmsi,time,lon,lat
| 219021240,2024-03-04 08:02:40,2.0005,1
| 219021240,2024-03-04 08:03:00,2.0015,1
| 219021240,2024-03-04 08:03:20,2.0015,1.001
| 219021240,2024-03-04 08:03:40,2.0015,1.002
| 219021240,2024-03-04 08:04:00,2.0015,1.003
| 219021240,2024-03-04 08:04:20,2.0015,1.004
| 219021240,2024-03-04 08:04:40,2.0015,1.005

-- An hour later all windows have closed, and entities have expired.
!push v x100
| vid,time,lon,lat,speed,line,riders
| 9,2024-03-04 09:00:00,50,1,,,

!rows forwards 4
> window_start, window_end, name, sum, avg, count, min, max, count_distinct, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, east, 284.75, 3.142857142857143, 7, 6, 5, 3, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, west, 242.0, 1.7142857142857142, 7, 26.75, 4, 5, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, east, 310.5, 3.0833333333333335, 12, 2.75, 5, 5, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, east, 117.5, 3.75, 4, 6.25, 5, 3, exact
!rows backwards 4
> window_start, window_end, count_distinct, max, min, count, avg, sum, name, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 3, 5, 6, 7, 3.142857142857143, 284.75, east, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 5, 4, 26.75, 7, 1.7142857142857142, 242.0, west, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 5, 5, 2.75, 12, 3.0833333333333335, 310.5, east, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 3, 5, 6.25, 4, 3.75, 117.5, east, exact
!rows alike 3
> window_start, window_end, a, b, c, d, e, f, g, h, i, j, k, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 95.25, 53.0, 0, 20, 1042.0, 2024-03-04T08:02:54Z, 2, A, 5, 2629.5, 7.442857142857143, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 91.75, 53.0, 1, 15, 645.75, 2024-03-04T08:03:54Z, 2, A, 3, 1910.25, 8.61, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 91, 15.0, 0, 6, 293.0, 2024-03-04T08:04:14Z, 2, A, 3, 374.75, 9.766666666666667, exact
!rows hidden 3
> window_start, window_end, vid, avg, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 2, 74.08333333333333, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 4, 83.8125, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 1, 46.916666666666664, exact
!rows keyed 16
> window_start, window_end, fast, line, cell, hour, half, count, note
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, false, A, s00, 2024-03-04T08:00Z, 0.5, 14, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, false, A, s01, 2024-03-04T08:00Z, 0.5, 8, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, true, A, s01, 2024-03-04T08:00Z, 0.5, 6, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, NULL, A, s01, 2024-03-04T08:00Z, 0.5, 3, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, false, A, s01, 2024-03-04T08:00Z, 1, 1, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, false, B, s04, 2024-03-04T08:00Z, 1.5, 3, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, true, B, s04, 2024-03-04T08:00Z, 1.5, 11, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, NULL, B, s04, 2024-03-04T08:00Z, 1.5, 4, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, false, NULL, s0h, 2024-03-04T08:00Z, 3.5, 1, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, true, NULL, s0h, 2024-03-04T08:00Z, 3.5, 18, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, false, A, s01, 2024-03-04T08:00Z, 1, 6, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, true, A, s01, 2024-03-04T08:00Z, 1, 2, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, false, B, s04, 2024-03-04T08:00Z, 1.5, 7, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, NULL, B, s04, 2024-03-04T08:00Z, 1.5, 1, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, true, NULL, s0h, 2024-03-04T08:00Z, 3.5, 6, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, NULL, NULL, s0h, 2024-03-04T08:00Z, 3.5, 2, exact
!rows lines 6
> window_start, window_end, line, note
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, A, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, B, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, NULL, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, A, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, B, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, NULL, exact
!rows sliding 8
> window_start, window_end, line, count_distinct, sum, max, note
> 2024-03-04T08:01Z, 2024-03-04T08:03Z, A, 5, 657.75, 54.5, exact
> 2024-03-04T08:01Z, 2024-03-04T08:03Z, B, 5, 628.0, 82.75, exact
> 2024-03-04T08:02Z, 2024-03-04T08:04Z, A, 6, 564.25, 52.5, exact
> 2024-03-04T08:02Z, 2024-03-04T08:04Z, B, 6, 273.0, 82.75, exact
> 2024-03-04T08:03Z, 2024-03-04T08:05Z, A, 4, 384.75, 56, exact
> 2024-03-04T08:03Z, 2024-03-04T08:05Z, B, 5, 43.25, 8.5, exact
> 2024-03-04T08:04Z, 2024-03-04T08:06Z, A, 1, 103.25, 56, exact
> 2024-03-04T08:04Z, 2024-03-04T08:06Z, B, 2, 14.25, 8, exact
!rows speeding 4
> window_start, window_end, road, count, max, sum, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, avenue, 3, 37.75, 135.0, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, street, 4, 21, 120.0, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, avenue, 5, 7.5, 225.0, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, avenue, 2, 11, 90.0, exact
!rows left_join 7
> window_start, window_end, borough, code, count, avg, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, A, 1, 7, 40.333333333333336, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, A, 2, 7, 40.67857142857143, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, NULL, NULL, 7, 73.60714285714286, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, A, 2, 12, 28.227272727272727, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, NULL, NULL, 6, 83.8125, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, A, 2, 4, 29.375, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, NULL, NULL, 2, 87.75, exact
!rows right_join 9
> window_start, window_end, name, count, sum, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, east, 7, 284.75, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, far, 0, NULL, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, west, 7, 242.0, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, east, 12, 310.5, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, far, 0, NULL, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, west, 0, NULL, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, east, 4, 117.5, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, far, 0, NULL, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, west, 0, NULL, exact
!rows nearby 5
> window_start, window_end, region_id, count, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, east, 9, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, west, 8, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, east, 12, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, west, 1, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, east, 4, exact
!rows budget 4
> window_start, window_end, name, a, n, s, a_low, a_high, n_low, n_high, s_low, s_high, sampled, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, east, 40.67857142857143, 7, 22.0, 40.67857142857143, 40.67857142857143, 7, 7, 22.0, 22.0, 7, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, west, 40.333333333333336, 7, 12.0, 40.333333333333336, 40.333333333333336, 7, 7, 12.0, 12.0, 7, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, east, 28.227272727272727, 12, 37.0, 28.227272727272727, 28.227272727272727, 12, 12, 37.0, 37.0, 12, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, east, 29.375, 4, 15.0, 29.375, 29.375, 4, 4, 15.0, 15.0, 4, exact
!rows totals 9
> window_start, window_end, line, count, sum, min, count_distinct, note
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, A, 32, 1049.5, 5.75, 2, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, B, 18, 807.25, 6, 1, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, NULL, 19, 1529.5, 1.25, 2, exact
> 2024-03-04T08:00Z, 2024-03-04T08:04Z, A, 38, 1331.0, 5.75, 2, exact
> 2024-03-04T08:00Z, 2024-03-04T08:04Z, B, 24, 836.25, 2.75, 1, exact
> 2024-03-04T08:00Z, 2024-03-04T08:04Z, NULL, 25, 1864.75, 1.25, 2, exact
> 2024-03-04T08:00Z, 2024-03-04T08:05Z, A, 40, 1434.25, 5.75, 2, exact
> 2024-03-04T08:00Z, 2024-03-04T08:05Z, B, 26, 850.5, 2.75, 1, exact
> 2024-03-04T08:00Z, 2024-03-04T08:05Z, NULL, 27, 2040.25, 1.25, 2, exact
!rows alert 4
> window_start, window_end, vid, s, state, note
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 2, 5.8, cleared, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 3, NULL, cleared, exact
> 2024-03-04T08:05Z, 2024-03-04T08:06Z, 1, NULL, cleared, exact
> 2024-03-04T08:05Z, 2024-03-04T08:06Z, 4, NULL, cleared, exact
!rows line_a 4
> window_start, window_end, vid, max, sum, count_distinct, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 1, 51, 8.0, 3, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 3, 27.5, 4.0, 2, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 1, 52.5, 21.0, 4, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 1, 56, 6.0, 1, exact
!rows line_ab 7
> window_start, window_end, vid, max, sum, count_distinct, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 1, 51, 8.0, 3, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 2, 82.75, 22.0, 3, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 3, 27.5, 4.0, 2, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 1, 52.5, 21.0, 4, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 2, 8.5, 16.0, 5, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 1, 56, 6.0, 1, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 2, 8, 9.0, 2, exact
!rows count_1 3
> window_start, window_end, count, avg, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 6, 45.7, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 6, 46.916666666666664, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 2, 51.625, exact
!rows count_23 3
> window_start, window_end, count, avg, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 8, 37.28125, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 6, 5.8, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 2, 7.125, exact
!rows alert_1 1
> window_start, window_end, s, state, note
> 2024-03-04T08:05Z, 2024-03-04T08:06Z, NULL, cleared, exact
!rows alert_2 1
> window_start, window_end, s, state, note
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 5.8, cleared, exact
!rows crowded_1 3
> time, speed, note
> 2024-03-04T08:03:11Z, 52.5, exact
> 2024-03-04T08:03:21Z, 42.75, exact
> 2024-03-04T08:03:51Z, 46.25, exact
!rows crowded_2 6
> time, speed, note
> 2024-03-04T08:02:42Z, 6, exact
> 2024-03-04T08:02:52Z, 6.5, exact
> 2024-03-04T08:03:22Z, 2.75, exact
> 2024-03-04T08:03:52Z, 3.5, exact
> 2024-03-04T08:04:02Z, 8, exact
> 2024-03-04T08:04:12Z, 6.25, exact
!rows everyone 15
> window_start, window_end, riders, vid, line, time, speed, lon, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 0, 1, A, 2024-03-04T08:02:51Z, 40.75, 2.0002, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 4, 2, B, 2024-03-04T08:02:52Z, 6.5, 3.007, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 1, 3, A, 2024-03-04T08:02:13Z, 27.5, 1.013, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 0, 4, NULL, 2024-03-04T08:02:54Z, 82, 7.0, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 7, 5, NULL, 2024-03-04T08:02:22Z, 1.25, 7.0, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 5, 1, A, 2024-03-04T08:03:51Z, 46.25, 2.0038, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 4, 2, B, 2024-03-04T08:03:52Z, 3.5, 3.007, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 1, 3, A, 2024-03-04T08:02:13Z, 27.5, 1.013, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 5, 4, NULL, 2024-03-04T08:03:54Z, 86, 7.0, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 7, 5, NULL, 2024-03-04T08:02:22Z, 1.25, 7.0, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 3, 1, A, 2024-03-04T08:04:11Z, 47.25, 2.005, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 4, 2, B, 2024-03-04T08:04:12Z, 6.25, 3.007, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 1, 3, A, 2024-03-04T08:02:13Z, 27.5, 1.013, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 0, 4, NULL, 2024-03-04T08:04:14Z, 91, 7.0, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 7, 5, NULL, 2024-03-04T08:02:22Z, 1.25, 7.0, exact
!rows where_2 3
> window_start, window_end, lon, time, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 3.007, 2024-03-04T08:02:52Z, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 3.007, 2024-03-04T08:03:52Z, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 3.007, 2024-03-04T08:04:12Z, exact
!rows where_3 3
> window_start, window_end, lon, time, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, 1.013, 2024-03-04T08:02:13Z, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 1.013, 2024-03-04T08:02:13Z, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 1.013, 2024-03-04T08:02:13Z, exact
!rows compared 10
> window_start, window_end, line, was, total, n_was, max, note
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, A, 391.75, 282.75, 12, 4, exact
> 2024-03-04T08:02Z, 2024-03-04T08:03Z, B, 179.25, 244.0, 6, 5, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, A, 375.0, 281.5, 12, 5, exact
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, B, 384.0, 29.0, 6, 5, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, A, 282.75, 103.25, 8, 3, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, B, 244.0, 14.25, 6, 5, exact
> 2024-03-04T08:05Z, 2024-03-04T08:06Z, A, 281.5, NULL, 6, NULL, exact
> 2024-03-04T08:05Z, 2024-03-04T08:06Z, B, 29.0, NULL, 6, NULL, exact
> 2024-03-04T08:06Z, 2024-03-04T08:07Z, A, 103.25, NULL, 2, NULL, exact
> 2024-03-04T08:06Z, 2024-03-04T08:07Z, B, 14.25, NULL, 2, NULL, exact
!rows visits_1 4
> time, event, region, cause, riders, note
> 2024-03-04T08:02:31Z, dwell, west, crossed, 0, exact
> 2024-03-04T08:02:51Z, exit, west, crossed, 0, exact
> 2024-03-04T08:02:51Z, enter, east, crossed, 0, exact
> 2024-03-04T08:04:11Z, exit, east, lost, 3, exact
!rows visits_3 1
> time, event, region, cause, line, note
> 2024-03-04T08:02:13Z, exit, west, lost, A, exact
!rows route_1 3
> time, lon, lat, speed, heading, labels, regions, note
> 2024-03-04T08:02:51Z, 2.0002, 1.0, 6.671, 90.0, exit|enter, east, exact
> 2024-03-04T08:03:11Z, 2.0014, 1.0, 6.671, 90.0, turn, east, exact
> 2024-03-04T08:04:11Z, 2.005, 1.006, 12.967, 30.96, gap_start, east, exact
!rows route_2 1
> time, lon, labels, note
> 2024-03-04T08:04:12Z, 3.007, gap_start, exact
!rows ship_visits 2
> time, event, region, cause, note
> 2024-03-04T08:02:40Z, exit, west, crossed, exact
> 2024-03-04T08:02:40Z, enter, east, crossed, exact
!rows ship_route 1
> time, lon, lat, labels, note
> 2024-03-04T08:03Z, 2.0015, 1.0, turn, exact
!rows since 6
> window_start, window_end, line, count, sum, note
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, A, 32, 1049.5, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, B, 18, 807.25, exact
> 2024-03-04T08:00Z, 2024-03-04T08:03Z, NULL, 19, 1529.5, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, A, 8, 384.75, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, B, 8, 43.25, exact
> 2024-03-04T08:03Z, 2024-03-04T08:06Z, NULL, 8, 510.75, exact
!rows count_12 2
> window_start, window_end, count, avg, note
> 2024-03-04T08:03Z, 2024-03-04T08:04Z, 12, 28.227272727272727, exact
> 2024-03-04T08:04Z, 2024-03-04T08:05Z, 4, 29.375, exact

CREATE QUERY reader AS SELECT * FROM unread;
!push unread
| n,word
| 3,three
!rows reader 3
> n, word, note
> 1, one, exact
> 2, two, exact
> 3, three, exact

# the sample that the release drew is kept
!push many x400
| time,lon,lat,speed
| 2024-03-04 08:05:00,50,1,0
!rows half 2
> window_start, window_end, name, n, a, n_low, n_high, a_low, a_high, sampled, note
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, east, 124.0, 50.03225806451613, NULL, NULL, NULL, NULL, 62, skipped_unread
> 2024-03-04T08:00Z, 2024-03-04T08:01Z, west, 104.0, 26.96153846153846, NULL, NULL, NULL, NULL, 52, skipped_unread
