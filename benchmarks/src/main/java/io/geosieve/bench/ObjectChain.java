package io.geosieve.bench;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Edge;
import com.hazelcast.jet.core.Vertex;
import io.geosieve.data.Batch;
import io.geosieve.data.Field;
import io.geosieve.data.Series;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.model.Feature;
import io.geosieve.track.EntityIds;
import io.geosieve.track.Fix;
import io.geosieve.track.FixRegions;
import io.geosieve.track.Track;
import io.geosieve.track.TrackNode;
import io.geosieve.track.Tracker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * The baseline of tracks: the same parser and the same rules, but each fix is an item of Jet, and an STRtree with prepared
 * geometries finds its regions. It takes the file's order for time order, so it need not gather and sort.
 */
final class ObjectChain {
    private static final String KEY = ObjectChain.class.getName();

    private record Item(String entity, long time, double lon, double lat, double altitude) {}

    private record Volume(Feature feature, PreparedGeometry shape) {}

    private final SynopsisQuery query;
    private final PointSource source;
    private final List<Feature> features;
    private final Consumer<TrackNode> nodes;

    /** Several threads call the receiver. */
    ObjectChain(SynopsisQuery query, PointSource source, List<Feature> features, Consumer<TrackNode> nodes) {
        this.query = query;
        this.source = source;
        this.features = features;
        this.nodes = nodes;
    }

    void run(HazelcastInstance member) {
        member.getUserContext().put(KEY, this);
        DAG dag = new DAG();
        Vertex read = dag.newVertex("read", Reading::new).localParallelism(1);
        Vertex follow = dag.newVertex("follow", Following::new)
                .localParallelism(Runtime.getRuntime().availableProcessors());
        member.getJet()
                .newLightJob(dag.edge(Edge.between(read, follow)
                        .partitioned(Item::entity, com.hazelcast.jet.core.Partitioner.HASH_CODE)))
                .join();
    }

    private static ObjectChain of(HazelcastInstance member) {
        return (ObjectChain) Objects.requireNonNull(member.getUserContext().get(KEY));
    }

    private static final class Reading extends AbstractProcessor {
        private final Deque<Item> items = new ArrayDeque<>();
        private BooleanSupplier nextBlock = () -> false;

        @Override
        protected void init(Context context) {
            ObjectChain chain = of(context.hazelcastInstance());
            PointReader reader = chain.source.newReader();
            List<Field> fields = chain.query.reading().fields();
            Batch batch = new Batch(0, fields.size());
            Series entities = batch.field(fields.indexOf(chain.query.tracks().entity()));
            EntityIds ids = new EntityIds(chain.query.tracks());
            Series texts = new Series();
            nextBlock = () -> {
                Optional<Block> block = chain.source.nextBlock();
                if (block.isPresent()) {
                    reader.readAll(block.get(), batch);
                    reader.finish();
                    ids.of(entities, batch.size(), texts);
                    for (int i = 0; i < batch.size(); i++) {
                        items.add(new Item(
                                texts.text(i), batch.time()[i], batch.lon()[i], batch.lat()[i], batch.altitude()[i]));
                    }
                }
                return block.isPresent();
            };
        }

        @Override
        public boolean complete() {
            if (items.isEmpty() && !nextBlock.getAsBoolean()) {
                return true;
            }
            while (!items.isEmpty() && tryEmit(items.element())) {
                items.remove();
            }
            return false;
        }
    }

    private static final class Following extends AbstractProcessor {
        private final GeometryFactory geometries = new GeometryFactory();
        private final STRtree tree = new STRtree();
        private final Map<String, Track> tracks = new HashMap<>();
        private @Nullable Tracker tracker;

        @Override
        protected void init(Context context) {
            ObjectChain chain = of(context.hazelcastInstance());
            tracker = new Tracker(chain.query.tracks().rules(), chain.nodes::accept);
            for (int i = 0; i < chain.features.size(); i++) {
                PreparedGeometry shape = PreparedGeometryFactory.prepare(JtsJoin.geometryOf(chain.features.get(i)));
                tree.insert(shape.getGeometry().getEnvelopeInternal(), new Volume(chain.features.get(i), shape));
            }
            tree.build();
        }

        @Override
        protected boolean tryProcess0(Object next) {
            Item item = (Item) next;
            Point point = geometries.createPoint(new Coordinate(item.lon(), item.lat()));
            List<String> inside = new ArrayList<>(1);
            tree.query(new Envelope(item.lon(), item.lon(), item.lat(), item.lat()), found -> {
                Volume volume = (Volume) found;
                if (volume.feature().floor() <= item.altitude()
                        && item.altitude() < volume.feature().ceiling()
                        && volume.shape().covers(point)) {
                    inside.add(volume.feature().regionId());
                }
            });
            Objects.requireNonNull(tracker)
                    .add(
                            tracks.computeIfAbsent(item.entity(), Track::new),
                            new Fix()
                                    .set(
                                            item.time(),
                                            item.lon(),
                                            item.lat(),
                                            item.altitude(),
                                            Fix.NO_OTHERS,
                                            new FixRegions(inside, List.of())));
            return true;
        }

        @Override
        public boolean complete() {
            tracks.values().forEach(Objects.requireNonNull(tracker)::finish);
            return true;
        }
    }
}
