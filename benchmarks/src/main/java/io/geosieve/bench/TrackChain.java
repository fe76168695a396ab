package io.geosieve.bench;

import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.geo.Layer;
import io.geosieve.grid.GridConfig;
import io.geosieve.jet.TrackQuery;
import io.geosieve.model.Feature;
import io.geosieve.read.Field;
import io.geosieve.read.PointSource;
import io.geosieve.read.ValueType;
import io.geosieve.read.points.PointFiles;
import io.geosieve.read.points.ReadOptions;
import io.geosieve.read.points.Rejects;
import io.geosieve.track.Atlas;
import io.geosieve.track.Link;
import io.geosieve.track.Node;
import io.geosieve.track.Rdf;
import io.geosieve.track.Rules;
import io.geosieve.track.Setting;
import io.geosieve.track.TrackPlan;
import io.geosieve.track.TrackWriter;
import java.io.BufferedWriter;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Times cleaning, synopsis and 3D links on a file of flights, in a process of its own. It prints one line for each run. */
final class TrackChain {
    private static final int RDF_NODES = 400_000;

    private final Path fixes;
    private final List<Feature> volumes;
    private final TrackPlan plan = new TrackPlan(
            Rules.of(Map.of(Setting.PROFILE, "aircraft", Setting.MAX_ERROR, "200m"), true, true),
            "airspace",
            false,
            true,
            new Field("aircraft_id", ValueType.ANY),
            null,
            List.of(),
            null,
            ZoneOffset.UTC);
    private final LongAdder digest = new LongAdder();
    private final List<List<Node>> kept = new ArrayList<>();
    private int keptNodes;

    private TrackChain(Path fixes, Path airspace) {
        this.fixes = fixes;
        this.volumes = Flights.volumes(airspace);
    }

    /** Takes the fixes, the airspace, and then what to run, in turn: chain, baseline or rdf. */
    public static void main(String[] arguments) throws InterruptedException {
        TrackChain chain = new TrackChain(Path.of(arguments[0]), Path.of(arguments[1]));
        Config config = GridConfig.embedded(false);
        config.setProperty("hazelcast.partition.count", "61");
        config.getJetConfig().setCooperativeThreadCount(Runtime.getRuntime().availableProcessors());
        HazelcastInstance member = Hazelcast.newHazelcastInstance(config);
        try {
            List<String> runs = List.of(arguments).subList(2, arguments.length);
            for (String run : runs) {
                chain.time(run, member, runs.contains("rdf"));
            }
        } finally {
            member.getLifecycleService().terminate();
        }
    }

    private void time(String run, HazelcastInstance member, boolean keeps) throws InterruptedException {
        digest.reset();
        System.gc();
        Duration busy = busy();
        long began = System.nanoTime();
        if (run.equals("rdf")) {
            TrackWriter writer = TrackWriter.of(
                    new Rdf(Rdf.Syntax.NTRIPLES, Rdf.DEFAULT_BASE),
                    volumes,
                    new BufferedWriter(
                            new OutputStreamWriter(OutputStream.nullOutputStream(), StandardCharsets.UTF_8), 1 << 16));
            kept.forEach(writer::write);
            writer.finish();
            digest.add(keptNodes);
        } else {
            try (PointSource source = PointFiles.open(
                    List.of(fixes),
                    InputStream.nullInputStream(),
                    plan.reading(ReadOptions.builder().build()),
                    new Rejects(true, null),
                    Benchmarks::warn)) {
                if (run.equals("baseline")) {
                    new ObjectChain(plan, source, volumes, this::note).run(member);
                } else {
                    follow(member, source, keeps && kept.isEmpty());
                }
            }
        }
        System.out.println(run + " " + (double) (System.nanoTime() - began) / 1e9 + " "
                + (double) busy().minus(busy).toMillis() / 1e3 + " " + digest.sum());
    }

    private static Duration busy() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }

    private void follow(HazelcastInstance member, PointSource source, boolean keeps) throws InterruptedException {
        try (TrackQuery query = new TrackQuery(member, plan, new Atlas(Layer.of(volumes), "", false, 0), source)) {
            query.drain(
                    track -> {
                        track.forEach(this::note);
                        if (keeps && keptNodes < RDF_NODES) {
                            kept.add(track);
                            keptNodes += track.size();
                        }
                        return true;
                    },
                    rows -> {});
        }
    }

    /** A sum that any difference in the nodes, labels or links would change, whatever their order. */
    private void note(Node node) {
        long hash = 31 * (31L * node.entity().hashCode() + node.fix().time()) + node.labels();
        for (Link link : node.links()) {
            hash += (long) link.event().word().hashCode() * link.region().hashCode();
        }
        digest.add(Long.rotateLeft(hash * 0x9E3779B97F4A7C15L, 29) * hash);
    }
}
