package io.geosieve.format.points;

import io.geosieve.format.PointReader;
import io.geosieve.format.points.bytes.Buffers;
import io.geosieve.format.points.bytes.Cutter;
import io.geosieve.format.points.row.Findings;
import io.geosieve.format.points.row.RecordLayout;
import java.io.IOException;
import java.util.OptionalLong;

/** One input whose format and columns are known. */
interface PointFile {
    Origin origin();

    RecordLayout layout();

    default String name() {
        return origin().name();
    }

    /** Its size as stored; empty for a pipe. */
    default OptionalLong size() {
        return origin().size();
    }

    /** The number of the line on which its first block starts. */
    long firstLine();

    /** What messages call a line of it. */
    default String lineName() {
        return "line";
    }

    Cutter open(Buffers buffers) throws IOException;

    PointReader newReader(Findings.Sink sink);
}
