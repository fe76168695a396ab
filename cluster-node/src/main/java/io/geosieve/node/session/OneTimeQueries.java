package io.geosieve.node.session;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.FileScanSource;
import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.LogScanSource;
import io.geosieve.connector.history.HistorySearch;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.error.InputException;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.Rejects;
import io.geosieve.node.streams.Streams;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.Tally;
import io.geosieve.plan.Plan;
import io.geosieve.plan.Scan;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.jet.OneTimeQuery;
import io.geosieve.state.MemoryAccount;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the queries that end, over files, histories, layers and tables. Thread-safe. */
final class OneTimeQueries {
    private final HazelcastInstance member;
    private final Streams streams;
    private final CatalogResolver meanings;

    OneTimeQueries(HazelcastInstance member, Streams streams, CatalogResolver meanings) {
        this.member = member;
        this.streams = streams;
        this.meanings = meanings;
    }

    /** Returns the warnings. An interrupt ends it. */
    List<String> run(Plan plan, MemoryAccount memory, Profile profile, RowReceiver rows) {
        try (Inputs inputs = new Inputs(plan, memory)) {
            OneTimeQuery query = new OneTimeQuery(member, inputs, profile, running -> {});
            query.run(plan, memory, rows);
            inputs.rejects.forEach(rejects -> inputs.warnings.addAll(rejects.warnings()));
            query.tallies().forEach(tally -> inputs.warnings.addAll(warnings(tally, !inputs.rejects.isEmpty())));
            return inputs.warnings.stream().distinct().map(meanings::plain).toList();
        } catch (InputException e) {
            throw meanings.plain(e);
        }
    }

    private static List<String> warnings(Tally tally, boolean ofFile) {
        List<String> warnings = new ArrayList<>();
        tally.findings().forEach(finding -> warnings.addAll(finding.warnings()));
        if (ofFile && tally.looksSwapped()) {
            warnings.add(
                    "longitude and latitude look swapped: exchanged, far more points fall into the regions. Name the columns with the options lon and lat");
        } else if (ofFile && tally.unmatched() > 0 && tally.matched() == 0) {
            warnings.add(
                    "no point is in any region. Check the options lon, lat and crs, and that stream and layer show the same area");
        }
        return warnings;
    }

    /** The sources of one query. All its scans of a stream see the same history. */
    private final class Inputs implements Input.Opener, AutoCloseable {
        final List<String> warnings = Collections.synchronizedList(new ArrayList<>());
        final List<Rejects> rejects = new ArrayList<>();
        private final Plan plan;
        private final MemoryAccount memory;
        private final Map<String, HistorySnapshot> views = new HashMap<>();
        private final List<PointSource> opened = new ArrayList<>();

        Inputs(Plan plan, MemoryAccount memory) {
            this.memory = memory;
            this.plan = plan;
        }

        @Override
        public Input open(Scan scan) {
            if (scan.source() instanceof FileScanSource file) {
                rejects.add(new Rejects(false, null));
                opened.add(file.open(rejects.get(rejects.size() - 1), warnings::add));
            } else if (scan.source() instanceof LogScanSource log) {
                rejects.add(new Rejects(false, null));
                opened.add(log.open(streams.pushes().log(log.stream().id()), rejects.get(rejects.size() - 1)));
            } else {
                opened.add(open((HistoryScanSource) scan.source()));
            }
            return new Input.OfSplits(opened.get(opened.size() - 1));
        }

        @Override
        public void close() {
            opened.forEach(PointSource::close);
        }

        private PointSource open(HistoryScanSource kept) {
            HistorySearch search = kept.search();
            if (plan.windows().isPresent()
                    && search.extent().to() > System.currentTimeMillis()
                    && search.extent().to() != Long.MAX_VALUE
                    && search.moments().isEmpty()) {
                warnings.add(
                        "the query's time reaches into the future, so its last windows may be incomplete. To run on, start it with SINCE");
            }
            return kept.open(
                    views.computeIfAbsent(
                            kept.history().id(),
                            id -> streams.histories().view(kept.history(), kept.stream(), warnings::add)),
                    memory);
        }
    }
}
