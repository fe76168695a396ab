-- The type GEOMETRY. GeometryMeasuresTest compares the measures with GeographicLib.
!file one.csv
| n
| 1
CREATE STREAM one FROM 'one.csv';
!file t.csv
| vid,lon,lat,to_lon,to_lat,area
| 1,1,1,1.01,1,"POLYGON((0 0,2 0,2 2,0 2,0 0))"
| 2,3,1,-177,-1,"POLYGON((0 0,2 0,2 2,0 2,0 0))"
| 3,1,1,,1,none
| 4,2,1,1,95,"POLYGON((0 0,2 0,2 2,0 2,0 0))"
CREATE STREAM t FROM 't.csv';

# an alias is its record's point, and two numbers off the globe are none
SELECT ST_AsText(t) a, ST_MakePoint(to_lon, to_lat) b, ST_X(ST_Point(to_lon, to_lat)) x, ST_Y(t) y, GEOHASH(ST_Point(to_lon, to_lat), 4) h FROM t;
> a, b, x, y, h
> POINT(1 1), POINT(1.01 1), 1.01, 1.0, s00t
> POINT(3 1), POINT(-177 -1), -177.0, 1.0, 2pf4
> POINT(1 1), NULL, NULL, 1.0, NULL
> POINT(2 1), NULL, NULL, 1.0, NULL

# distances are metres, also to the antipode
SELECT ROUND(ST_Distance(t, ST_Point(to_lon, to_lat)), 3) AS metres, ROUND(DEGREES(ST_Azimuth(t, ST_Point(to_lon, 1))), 3) AS course FROM t;
> metres, course
> 1113.026, 90.0
> 2.0003931459E7, 0.0
> NULL, NULL
> NULL, 270.009

# a point that is a value measures as one that is two numbers
SELECT ROUND(ST_Distance(COALESCE(ST_Point(to_lon, to_lat)), COALESCE(ST_Point(lon, lat))), 3) a, GEOHASH(ST_Centroid(t), 4) = GEOHASH(t, 4) b,
  ST_Azimuth(ST_Centroid(t), t) c, ST_Y(ST_Centroid(t)) d FROM t WHERE vid = 1;
> a, b, c, d
> 1113.026, true, NULL, 1.0

# points are taken apart before the query runs
EXPLAIN SELECT vid FROM t WHERE ST_Distance(t, ST_Point(8.5, 47)) < 5 AND ST_Covers(ST_GeomFromText(area), t);
> plan
> emit vid
>   gather from all threads
>     filter: (ST_DISTANCE(lon, lat, 8.5, 47) < 5) AND ST_COVERS(ST_GEOMFROMTEXT(area), ST_POINT(lon, lat))
>       read t (a file): vid, lon, lat, area

# a border is covered, but not contained
SELECT ST_Covers(area, t) a, ST_Contains(area, t) b, ST_Within(t, area) c, ST_Intersects(t, area) d, ST_DWithin(area, t, 112000) e, ST_DWithin(t, area, 111000) f,
  ROUND(ST_Distance(t, ST_GeomFromText(area))) g FROM t;
> a, b, c, d, e, f, g
> true, true, true, true, true, true, 0.0
> false, false, false, false, true, false, 111303.0
> NULL, NULL, NULL, NULL, NULL, NULL, NULL
> true, false, false, true, true, true, 0.0

# shapes relate to shapes
SELECT ST_Covers(area, 'LINESTRING(0 0,2 0)') a, ST_Contains(area, 'LINESTRING(0 0,2 0)') b, ST_Intersects('LINESTRING(-1 1,3 1)', area) c,
  ST_Covers('GEOMETRYCOLLECTION(POINT(1 1),LINESTRING(5 5,6 6))', t) d, ROUND(ST_Distance(area, 'LINESTRING(3 -5,3 0)')) e, ST_Distance(area, 'POINT EMPTY') f FROM t WHERE vid = 1;
> a, b, c, d, e, f
> true, false, true, true, 111319.0, NULL

# areas, lengths and centres
SELECT ROUND(ST_Area(area) / 1e6) a, ST_Length(area) b, ROUND(ST_Length('LINESTRING(179.5 0,-179.5 0)')) c, ST_Centroid(area) d,
  ST_Centroid('MULTIPOLYGON(((179 0,180 0,180 2,179 2,179 0)),((-180 0,-177 0,-177 2,-180 2,-180 0)))') e, ST_X(area) f FROM t WHERE vid = 1;
> a, b, c, d, e, f
> 49227.0, 0.0, 111319.0, POINT(1 1), POINT(-179 1), NULL

# a buffer is in metres
SELECT vid FROM t WHERE ST_Covers(ST_Buffer(ST_Point(1, 1), 112000), t);
> vid
> 1
> 3
> 4
SELECT ST_Buffer(ST_Point(1, 1), 0) a, ST_Buffer(ST_Point(1, 1), 6000000) b FROM one;
> a, b
> POLYGON EMPTY, NULL

# every kind of geometry passes through both texts
!file shapes.csv
| lon,lat,outline
| 0,0,"MULTIPOINT(1 2, 3 4)"
| 0,0,"MULTILINESTRING((0 0,1 1),(2 2,3 3))"
| 0,0,"MULTIPOLYGON(((0 0,3 0,3 3,0 0),(2 1,2.5 2,2.5 1,2 1)))"
| 0,0,"GEOMETRYCOLLECTION(POINT EMPTY,LINESTRING(0 0,1 1),POLYGON EMPTY)"
| 0,0,"POLYGON((0 0,1 0,1 1))"
| 0,0,SRID=4326;point z (1.5 -0.0000001 9)
| 0,0,POINT(500000 4649776)
CREATE STREAM shapes FROM 'shapes.csv';
SELECT ST_GeomFromGeoJSON(ST_AsGeoJSON(outline)) AS shape, ST_AsGeoJSON(CAST(outline AS GEOMETRY)) AS json FROM shapes;
> shape, json
> MULTIPOINT((1 2),(3 4)), {"type":"MultiPoint","coordinates":[[1,2],[3,4]]}
> MULTILINESTRING((0 0,1 1),(2 2,3 3)), {"type":"MultiLineString","coordinates":[[[0,0],[1,1]],[[2,2],[3,3]]]}
> MULTIPOLYGON(((0 0,3 0,3 3,0 0),(2 1,2.5 2,2.5 1,2 1))), {"type":"MultiPolygon","coordinates":[[[[0,0],[3,0],[3,3],[0,0]],[[2,1],[2.5,2],[2.5,1],[2,1]]]]}
> GEOMETRYCOLLECTION(POINT EMPTY,LINESTRING(0 0,1 1),POLYGON EMPTY), {"type":"GeometryCollection","geometries":[{"type":"Point","coordinates":[]},{"type":"LineString","coordinates":[[0,0],[1,1]]},{"type":"Polygon","coordinates":[]}]}
> NULL, NULL
> POINT(1.5 -0.0000001), {"type":"Point","coordinates":[1.5,-0.0000001]}
> NULL, NULL

# geometries are keys
SELECT ST_Point(lon, lat) AS place, COUNT(*), COUNT(DISTINCT ST_Point(to_lon, to_lat)) AS ends FROM t GROUP BY 1;
> place, count, ends
> POINT(1 1), 2, 1
> POINT(2 1), 1, 0
> POINT(3 1), 1, 1

# a text in the statement must be a geometry
SELECT ST_GeomFromText('POINT(1)') FROM one;
> refused: line 1, column 24: 'POINT(1)' is not a geometry in longitude and latitude
SELECT ST_GeomFromGeoJSON('{"type":"Point","coordinates":[1]}') FROM one;
> refused: line 1, column 27: '{"type":"Point","coordinates":[1]}' is not a geometry in longitude and latitude
SELECT ST_Area(5) FROM one;
> refused: line 1, column 16: a geometry is needed here, but this is a number
SELECT CAST(ST_Point(1, 2) AS DOUBLE) FROM one;
> refused: line 1, column 8: CAST cannot make a number of a geometry
