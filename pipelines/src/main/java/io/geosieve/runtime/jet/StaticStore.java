package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.format.points.Table;
import io.geosieve.geo.Layer;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.StoredContent;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Loads the layers and tables that a plan reads from the grid. */
public final class StaticStore {
    private StaticStore() {}

    public static StoredContent content(HazelcastInstance member, Plan plan) {
        while (true) {
            String version = version(member, plan);
            Map<String, Layer> layers = new HashMap<>();
            Map<String, String> versions = new HashMap<>();
            Map<String, Table> tables = new HashMap<>();
            for (String name : plan.layers()) {
                versions.put(name, new LayerStore(member).version(name));
                layers.put(name, new LayerStore(member).load(name));
            }
            plan.tables().forEach(name -> tables.put(name, new TableStore(member).load(name)));
            if (version.equals(version(member, plan))) {
                return new StoredContent(version, layers, versions, tables);
            }
        }
    }

    /** A checksum of the plan's layers and tables, so it stays the same over a restart. It is cheap. */
    public static String version(HazelcastInstance member, Plan plan) {
        return plan.layers().stream()
                        .map(name -> new LayerStore(member).version(name))
                        .collect(Collectors.joining("+"))
                + plan.tables().stream()
                        .map(name -> "/" + new TableStore(member).version(name))
                        .collect(Collectors.joining());
    }
}
