package io.geosieve.track;

import io.geosieve.data.Column;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.PathWriter;
import io.geosieve.format.write.RowWriter;
import io.geosieve.geo.Borders;
import io.geosieve.model.Feature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Writes the nodes of whole tracks in one format. For one thread; failures are {@link UncheckedIOException}. */
public interface TrackWriter {
    /** Takes the nodes of one entity, in time order. */
    void write(List<TrackNode> track);

    /** Ends the document and flushes it. */
    void finish();

    /** GeoJSON draws a synopsis as a line, and an event as a point. HTML draws them over the regions. */
    static TrackWriter of(TrackPlan plan, OutputFormat format, List<Feature> regions, Writer out) {
        NodeRows rows = new NodeRows(plan);
        if (format != OutputFormat.GEOJSON || !plan.isSynopsis()) {
            RowWriter writer = format.open(out, plan.columns(), regions);
            return of(track -> track.forEach(node -> rows.write(node, writer::write)), writer::finish);
        }
        PathWriter lines = new PathWriter(
                out,
                List.of(
                        plan.columns().get(0),
                        new Column("start", Column.Type.TIME),
                        new Column("end", Column.Type.TIME),
                        new Column("kept", Column.Type.INTEGER)));
        return of(
                track -> lines.write(
                        Arrays.asList(
                                rows.entity(track.get(0)),
                                rows.time(track.get(0)),
                                rows.time(track.get(track.size() - 1)),
                                (long) track.size()),
                        path(track)),
                lines::finish);
    }

    static TrackWriter of(Rdf rdf, List<Feature> regions, Writer out) {
        RdfText text = new RdfText(rdf);
        Borders borders = new Borders(regions);
        print(out, text.header(), false);
        return of(
                track -> track.forEach(node -> print(out, text.next(node, borders), false)),
                () -> print(out, "", true));
    }

    private static TrackWriter of(Consumer<List<TrackNode>> writing, Runnable finishing) {
        return new TrackWriter() {
            @Override
            public void write(List<TrackNode> track) {
                writing.accept(track);
            }

            @Override
            public void finish() {
                finishing.run();
            }
        };
    }

    private static double[] path(List<TrackNode> nodes) {
        double[] path = new double[2 * nodes.size()];
        Arrays.setAll(
                path,
                i -> i % 2 == 0
                        ? nodes.get(i / 2).fix().lon()
                        : nodes.get(i / 2).fix().lat());
        return path;
    }

    private static void print(Writer out, String text, boolean flush) {
        try {
            out.write(text);
            if (flush) {
                out.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
