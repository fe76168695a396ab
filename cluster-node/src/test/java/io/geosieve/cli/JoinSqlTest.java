package io.geosieve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.geosieve.connector.FileScanSource;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.RowWriter;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.operator.RowReceiver;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.StoredContent;
import io.geosieve.runtime.jet.OneTimeQuery;
import io.geosieve.sql.Definition;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.Planned;
import io.geosieve.sql.Planner;
import io.geosieve.sql.Schema;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Statements;
import io.geosieve.sql.StreamDefinition;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinSqlTest {
    @TempDir
    private Path folder;

    @BeforeEach
    void write() throws IOException {
        Files.writeString(folder.resolve("r.json"), Cli.squares("a", "b", "empty"));
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("ts,lon,lat,Top speed,fare,name\n");
        for (int i = 0; i < 30_000; i++) {
            csv.append(1_700_000_000 + i)
                    .append(',')
                    .append(random.nextInt(-8, 32) / 8.0)
                    .append(",1,")
                    .append(random.nextInt(100))
                    .append(',')
                    .append(i % 10)
                    .append(i % 3 == 0 ? ",it's\n" : ",cab\n");
        }
        Files.writeString(folder.resolve("p.csv"), csv.append("1700000000,,,1,1,cab\n"));
    }

    private Cli join(String... flags) {
        return Cli.run(
                new byte[0],
                Stream.concat(
                                Stream.of(
                                        "join",
                                        folder.resolve("p.csv").toString(),
                                        "--regions",
                                        folder.resolve("r.json").toString()),
                                Stream.of(flags))
                        .toArray(String[]::new));
    }

    @Test
    void everyRowIsMatchedUnmatchedFilteredOrRejected() throws IOException {
        Cli run = join(
                "--where",
                "fare < 2 AND name = 'it''s'",
                "--total",
                "--report",
                folder.resolve("report.json").toString());
        JsonNode report = Cli.json(folder.resolve("report.json"));

        assertThat(run.lines()).containsExactly("region,count", "total," + report.get("matched"));
        assertThat(report.get("filtered").asInt()).isEqualTo(28_000);
        assertThat(report.get("matched").asInt() + report.get("unmatched").asInt())
                .isEqualTo(2000);
        assertThat(report.get("rows").asInt()).isEqualTo(30_001);
        assertThat(run.err()).contains("28,000 filtered, 1 rejected");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fares > 1 | Did you mean fare?",
                "fare > | --where: line 1, column 7",
                "SUM(fare) > 1 | an aggregate cannot"
            })
    void wrongConditionIsWrongUsage(String condition, String message) {
        Cli run = join("--where", condition);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--all-regions;--value;top speed;--valid-range;..80;--where;name <> 'cab' OR \"top speed\" > 70 -- fast",
                "--window;2h;--every;30m;--time-zone;Asia/Kolkata;--time;ts;--value;fare;--value;Top speed;--top;1;--where;ts > '2023-11-15 05:00'",
                "--total;--window;1d;--fraction;10%;--seed;-4;--value;fare",
                "--one-region;--error;5%;--confidence;90%;--seed;1;--value;fare;--where;DATE_TRUNC(hour, time) < time",
                "--fraction;0.2;--sampler;saos;--seed;1"
            })
    void explainedSqlGivesTheSameRows(String flags) {
        List<String> joined = join(flags.split(";")).lines();
        String sql = String.join("\n", join(("--explain;" + flags).split(";")).lines());

        assertThat(run(Statements.parse(sql, List.of())).lines().toList())
                .as(sql)
                .hasSizeGreaterThan(1)
                .isEqualTo(joined);
    }

    /** Runs a layer, a stream and a query, and gives the rows as CSV. */
    private static String run(List<Statement> script) {
        Statement.CreateLayer layer = (Statement.CreateLayer) script.get(0);
        Statement.CreateStream stream = (Statement.CreateStream) script.get(1);
        LayerDefinition.Read regions = LayerDefinition.read(layer, Path.of(layer.file()), warning -> {});
        Map<String, Definition> known = Map.of(
                layer.name(),
                regions.definition(),
                stream.name(),
                StreamDefinition.of(stream, "id", Path.of(stream.file())));
        Planned planned = Planner.plan("q", (Statement.Select) script.get(2), new Schema() {
            @Override
            public Optional<Definition> find(String name) {
                return Optional.ofNullable(known.get(name));
            }

            @Override
            public Collection<String> names() {
                return known.keySet();
            }
        });
        StringWriter text = new StringWriter();
        RowWriter out = OutputFormat.CSV.open(text, planned.plan().columns(), List.of());
        FileScanSource file =
                (FileScanSource) planned.plan().branches().get(0).scan().source();
        try (EmbeddedMember member = new EmbeddedMember(false);
                PointSource source = file.open(new Rejects(false, null), warning -> {})) {

            new OneTimeQuery(member.get(), scan -> new Input.OfSplits(source), Profile.NONE, share -> {})
                    .run(
                            planned.plan(),
                            StoredContent.of(layer.name(), regions.layer()),
                            RowReceiver.ofRows(planned.plan().zone(), out::write));
        }
        out.finish();
        return text.toString();
    }
}
