package io.geosieve.node.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.connector.StreamPlan;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.node.Members;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.jet.StreamJobs;
import io.geosieve.sql.Definition;
import io.geosieve.sql.Planner;
import io.geosieve.sql.Schema;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Statements;
import io.geosieve.sql.StreamDefinition;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class JobSupervisorTest {
    private final AtomicInteger rounds = new AtomicInteger();

    @TempDir
    Path folder;

    private static StreamPlan plan() {
        List<Statement> script = Statements.parse("CREATE STREAM s; CREATE QUERY q AS SELECT lon FROM s", List.of());
        Definition stream = StreamDefinition.of((Statement.CreateStream) script.get(0), "s", null);
        return Planner.plan("q", (Statement.CreateQuery) script.get(1), new Schema() {
                    @Override
                    public Optional<Definition> find(String name) {
                        return Optional.of(stream);
                    }

                    @Override
                    public Collection<String> names() {
                        return List.of("s");
                    }
                })
                .streamPlan();
    }

    @Test
    void firstJobIsLeftToTheStatementThatBeganThePlan() throws Exception {
        try (EmbeddedMember member = new EmbeddedMember(true);
                Streams streams = new Streams(member.get(), DataDir.open(folder), Map.of())) {
            StreamPlan plan = plan();
            streams.pushes().create(plan.streams().get(0));
            streams.begin(plan, null);
            streams.keep(
                    () -> {
                        rounds.incrementAndGet();
                        return List.of(plan);
                    },
                    Set::of);

            Members.await("a whole round", () -> rounds.get() > 2);
            assertThat(StreamJobs.find(member.get(), plan.id())).isEmpty();
            streams.start(plan);
            assertThat(StreamJobs.find(member.get(), plan.id())).isPresent();
        }
    }

    @Test
    void roundsGoOnAfterAnError() throws Exception {
        try (EmbeddedMember member = new EmbeddedMember(true);
                Streams streams = new Streams(member.get(), DataDir.open(folder), Map.of())) {
            streams.keep(
                    () -> {
                        if (rounds.incrementAndGet() == 2) {
                            throw new StackOverflowError();
                        }
                        return List.of();
                    },
                    Set::of);

            Members.await("a round after the error", () -> rounds.get() > 2);
        }
    }
}
