package io.geosieve.format.regions;

import io.geosieve.format.Encodings;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reads the polygons of a Shapefile, with the attributes from its .dbf and the coordinate system from its .prj. */
final class ShapefileReader {
    static final int FILE_CODE = 9994;

    private static final int HEADER_BYTES = 100;
    private static final int LENGTH_AT = 24;
    private static final int TYPE_AT = 32;
    private static final int RECORD_HEADER_BYTES = 8;
    private static final int BOX_BYTES = 32;
    private static final int VERTEX_BYTES = 16;
    private static final int NULL_SHAPE = 0;
    private static final int MULTIPATCH = 31;
    private static final Set<Integer> POLYGON_TYPES = Set.of(5, 15, 25);
    private static final Set<Integer> POINT_TYPES = Set.of(1, 11, 21);
    private static final Set<Integer> LINE_TYPES = Set.of(3, 13, 23);
    private static final Set<Integer> MULTIPOINT_TYPES = Set.of(8, 18, 28);
    private static final int LONGEST_SIDECAR = 1 << 16;

    private final DataInputStream in;
    private final RegionLimits limits;
    private final boolean keepsPaths;
    private long position;
    private long vertices;

    private ShapefileReader(InputStream in, RegionLimits limits, boolean keepsPaths) {
        this.keepsPaths = keepsPaths;
        this.in = new DataInputStream(in);
        this.limits = limits;
    }

    static void read(RegionSource shp, LayerDraft layer) throws IOException {
        RegionSource dbf = shp.sibling("dbf")
                .orElseThrow(() -> new BadRegions(
                        "its .dbf file is missing. Keep the files of a Shapefile together, under one name."));
        String prj = textOf(shp.sibling("prj"));
        if (!prj.isEmpty()) {
            layer.crs().declare(prj);
        }
        List<RegionShape> shapes = shapes(shp, layer.limits(), layer.keepsPaths());
        try (InputStream in = dbf.open()) {
            DbfReader table = new DbfReader(in, textOf(shp.sibling("cpg")), layer.notes());
            if (table.records() != shapes.size()) {
                throw new BadRegions("it has " + shapes.size() + " shapes, but its .dbf has " + table.records()
                        + " records. They do not belong together.");
            }
            for (RegionShape shape : shapes) {
                table.next().ifPresent(attributes -> layer.add(shape, attributes, null));
            }
            in.transferTo(OutputStream.nullOutputStream());
        } catch (EOFException e) {
            throw endsEarly("dbf");
        }
    }

    private static String textOf(Optional<RegionSource> sidecar) throws IOException {
        if (sidecar.isEmpty()) {
            return "";
        }
        try (InputStream in = sidecar.get().open()) {
            byte[] bytes = in.readNBytes(LONGEST_SIDECAR);
            return new String(bytes, Encodings.ofStart(bytes))
                    .replace("\uFEFF", "")
                    .trim();
        }
    }

    private static List<RegionShape> shapes(RegionSource shp, RegionLimits limits, boolean keepsPaths)
            throws IOException {
        Optional<RegionSource> shx = shp.sibling("shx");
        long[] offsets = shx.isPresent() ? offsets(shx.get(), limits) : new long[0];
        try (InputStream in = shp.open()) {
            ShapefileReader reader = new ShapefileReader(in, limits, keepsPaths);
            long length = reader.readHeader();
            List<RegionShape> shapes = offsets.length > 0 ? reader.readAt(offsets) : reader.readUpTo(length);
            in.transferTo(OutputStream.nullOutputStream());
            return shapes;
        } catch (EOFException e) {
            throw endsEarly("shp");
        }
    }

    /** An editor leaves dead records in the .shp and appends the new ones; only the index knows which count. */
    private static long[] offsets(RegionSource shx, RegionLimits limits) throws IOException {
        try (DataInputStream in = new DataInputStream(shx.open())) {
            byte[] header = in.readNBytes(HEADER_BYTES);
            long records = header.length < HEADER_BYTES
                    ? 0
                    : (lengthIn(ByteBuffer.wrap(header)) - HEADER_BYTES) / RECORD_HEADER_BYTES;
            limits.checkFeatures(records);
            LongStream.Builder offsets = LongStream.builder();
            for (long i = 0; i < records; i++) {
                offsets.add(2 * Integer.toUnsignedLong(in.readInt()));
                in.skipNBytes(Integer.BYTES);
            }
            return offsets.build().toArray();
        } catch (EOFException e) {
            throw endsEarly("shx");
        }
    }

    private static long lengthIn(ByteBuffer header) {
        return 2 * Integer.toUnsignedLong(header.getInt(LENGTH_AT));
    }

    private long readHeader() throws IOException {
        ByteBuffer header = take(HEADER_BYTES);
        int type = header.getInt(TYPE_AT);
        if (type != NULL_SHAPE && !POLYGON_TYPES.contains(type) && (!keepsPaths || type == MULTIPATCH)) {
            throw new BadRegions(
                    "it holds " + (type == MULTIPATCH ? "3D surfaces" : "points or lines") + ", not polygons.");
        }
        return lengthIn(header.order(ByteOrder.BIG_ENDIAN));
    }

    private List<RegionShape> readUpTo(long length) throws IOException {
        List<RegionShape> shapes = new ArrayList<>();
        while (position < length) {
            limits.checkFeatures(shapes.size() + 1L);
            shapes.add(readRecord(shapes.size()));
        }
        return shapes;
    }

    /** Visits the records in the order of the file, since a zipped one can only be read forwards. */
    private List<RegionShape> readAt(long[] offsets) throws IOException {
        RegionShape[] shapes = new RegionShape[offsets.length];
        for (int record : IntStream.range(0, offsets.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> offsets[i]))
                .toList()) {
            if (offsets[record] < position) {
                throw new BadRegions("its .shx does not fit it. Remove the .shx to read the shapes in order.");
            }
            skip(offsets[record] - position);
            shapes[record] = readRecord(record);
        }
        return Arrays.asList(shapes);
    }

    private RegionShape readRecord(int index) throws IOException {
        long length = 2
                * Integer.toUnsignedLong(
                        take(RECORD_HEADER_BYTES).order(ByteOrder.BIG_ENDIAN).getInt(Integer.BYTES));
        long end = position + length;
        RegionShape shape = new RegionShape(limits);
        try {
            int type = take(Integer.BYTES).getInt();
            if (POLYGON_TYPES.contains(type)) {
                shape.addLooseRings(readRings(end));
            } else if (keepsPaths && LINE_TYPES.contains(type)) {
                readRings(end).forEach(shape::addPath);
            } else if (keepsPaths && (POINT_TYPES.contains(type) || MULTIPOINT_TYPES.contains(type))) {
                readPoints(
                        POINT_TYPES.contains(type)
                                ? 1
                                : take(BOX_BYTES + Integer.BYTES).getInt(BOX_BYTES),
                        end,
                        shape);
            } else if (type != NULL_SHAPE || position > end) {
                throw damaged();
            }
        } catch (BadRegions e) {
            throw e.at("shape " + (index + 1));
        }
        skip(end - position);
        return shape;
    }

    private void readPoints(int points, long end, RegionShape shape) throws IOException {
        if (points < 0 || position + (long) points * VERTEX_BYTES > end) {
            throw damaged();
        }
        vertices += points;
        limits.checkLayerVertices(vertices);
        for (int point = 0; point < points; point++) {
            ByteBuffer xy = take(VERTEX_BYTES);
            shape.addPath(new double[] {xy.getDouble(), xy.getDouble()});
        }
    }

    private List<double[]> readRings(long end) throws IOException {
        ByteBuffer counts = take(BOX_BYTES + 2 * Integer.BYTES).position(BOX_BYTES);
        int parts = counts.getInt();
        int points = counts.getInt();
        if (parts < 0 || points < 0 || position + (long) parts * Integer.BYTES + (long) points * VERTEX_BYTES > end) {
            throw damaged();
        }
        limits.checkFeatureVertices(Math.max(parts, points));
        vertices += points;
        limits.checkLayerVertices(vertices);
        ByteBuffer starts = take(parts * Integer.BYTES);
        ByteBuffer xy = take(points * VERTEX_BYTES);
        List<double[]> rings = new ArrayList<>(parts);
        for (int part = 0; part < parts; part++) {
            int from = starts.getInt(part * Integer.BYTES);
            int to = part + 1 < parts ? starts.getInt((part + 1) * Integer.BYTES) : points;
            if (from < 0 || to < from || to > points) {
                throw damaged();
            }
            double[] ring = new double[2 * (to - from)];
            xy.asDoubleBuffer().get(2 * from, ring);
            rings.add(ring);
        }
        return rings;
    }

    private ByteBuffer take(int bytes) throws IOException {
        byte[] content = in.readNBytes(bytes);
        if (content.length < bytes) {
            throw new EOFException();
        }
        position += bytes;
        return ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void skip(long bytes) throws IOException {
        in.skipNBytes(bytes);
        position += bytes;
    }

    private static BadRegions damaged() {
        return new BadRegions("the record is damaged.");
    }

    private static BadRegions endsEarly(String extension) {
        return new BadRegions("the ." + extension + " file ends too early. Was it cut off?");
    }
}
