package io.geosieve.bench;

import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.format.PointSource;
import io.geosieve.geo.Layer;
import io.geosieve.grid.GridConfig;
import io.geosieve.model.Feature;
import io.geosieve.runtime.StoredContent;
import io.geosieve.sql.CommandQuery;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.track.Link;
import io.geosieve.track.Rdf;
import io.geosieve.track.TrackNode;
import io.geosieve.track.TrackSetting;
import io.geosieve.track.TrackWriter;
import java.io.BufferedWriter;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Times cleaning, synopsis and 3D links on a file of flights, in a process of its own. It prints one line for each run. */
final class TrackChain {
    private static final int RDF_NODES = 400_000;

    private final SynopsisQuery query;
    private final List<Feature> volumes;

    private final LongAdder digest = new LongAdder();
    private final List<List<TrackNode>> kept = new ArrayList<>();
    private int keptNodes;

    private TrackChain(Path fixes, Path airspace) {
        this.query = new SynopsisQuery(
                fixes,
                Map.of(TrackSetting.PROFILE, "aircraft", TrackSetting.MAX_ERROR, "200m"),
                LayerDefinition.ofCommand(false, true));
        this.volumes = Flights.volumes(airspace);
    }

    /** Takes the fixes, the airspace, and then what to run, in turn: chain, baseline or rdf. */
    public static void main(String[] arguments) {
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

    private void time(String run, HazelcastInstance member, boolean keeps) {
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
        } else if (run.equals("baseline")) {
            try (PointSource source = query.open()) {
                new ObjectChain(query, source, volumes, this::note).run(member);
            }
        } else {
            follow(member, keeps && kept.isEmpty());
        }
        System.out.println(run + " " + (double) (System.nanoTime() - began) / 1e9 + " "
                + (double) busy().minus(busy).toMillis() / 1e3 + " " + digest.sum());
    }

    private static Duration busy() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }

    private void follow(HazelcastInstance member, boolean keeps) {
        query.run(member, StoredContent.of(CommandQuery.LAYER, Layer.of(volumes)), node -> {
            note(node);
            if (keeps && keptNodes < RDF_NODES) {
                keep(node);
            }
        });
    }

    private void keep(TrackNode node) {
        if (kept.isEmpty() || !kept.get(kept.size() - 1).get(0).entity().equals(node.entity())) {
            kept.add(new ArrayList<>());
        }
        kept.get(kept.size() - 1).add(node);
        keptNodes++;
    }

    /** A sum that any difference in the nodes, labels or links would change, whatever their order. */
    private void note(TrackNode node) {
        long hash = 31 * (31L * node.entity().hashCode() + node.fix().time()) + node.labels();
        for (Link link : node.links()) {
            hash += (long) link.event().word().hashCode() * link.region().hashCode();
        }
        digest.add(Long.rotateLeft(hash * 0x9E3779B97F4A7C15L, 29) * hash);
    }
}
