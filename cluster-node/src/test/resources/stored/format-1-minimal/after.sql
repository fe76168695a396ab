SELECT COUNT(*), SUM(speed) FROM v;
> count, sum
> 120, 3540.0
SELECT COUNT(*) FROM v WHERE line = 'L2';
> count
> 60
SELECT speed, line FROM v WHERE vid = 1 AND time = TIMESTAMP '2026-03-02 08:00:07' AS OF;
> speed, line
> 7.0, L1
!push v
| vid,time,lon,lat,speed,line
| 1,2026-03-02T08:01:00Z,3,1,60,L1
| 2,2026-03-02T08:01:00Z,3,1,60,L2
| 1,2026-03-02T08:01:01Z,3,1,61,L1
| 2,2026-03-02T08:01:01Z,3,1,61,L2
| 1,2026-03-02T08:01:02Z,3,1,62,L1
| 2,2026-03-02T08:01:02Z,3,1,62,L2
| 1,2026-03-02T08:01:03Z,3,1,63,L1
| 2,2026-03-02T08:01:03Z,3,1,63,L2
| 1,2026-03-02T08:01:04Z,3,1,64,L1
| 2,2026-03-02T08:01:04Z,3,1,64,L2
| 1,2026-03-02T08:01:05Z,3,1,65,L1
| 2,2026-03-02T08:01:05Z,3,1,65,L2
!rows speeding 1
> window_start, window_end, name, n, top, vehicles, note
> 2026-03-02T08:00Z, 2026-03-02T08:01Z, a, 98, 59, 2, exact
!rows sampled 1
> window_start, window_end, n, n_low, n_high, sampled, note
> 2026-03-02T08:00Z, 2026-03-02T08:01Z, 120, 120, 120, 120, exact
!rows one 1
> window_start, window_end, n, note
> 2026-03-02T08:00Z, 2026-03-02T08:01Z, 60, exact
!rows latest 1
> window_start, window_end, speed, note
> 2026-03-02T08:00Z, 2026-03-02T08:01Z, 59, exact
!rows visits 2
> entity, event, region, note
> 1, exit, a, exact
> 1, enter, b, exact
