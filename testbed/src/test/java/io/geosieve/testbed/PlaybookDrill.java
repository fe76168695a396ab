package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.hazelcast.client.HazelcastClient;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.core.metrics.MetricTags;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.format.write.OwnerOnly;
import io.geosieve.grid.GridConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One cluster's life under the playbooks. Records are pushed from its first minute to its last, and each must count once. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PlaybookDrill {
    @TempDir
    static Path folder;

    private static LocalHosts hosts;
    private static String played;
    private static GeoSieve geo;
    private static Tape tape;
    private static Traffic traffic;

    @BeforeAll
    static void install() throws IOException {
        hosts = new LocalHosts(folder);
        played = hosts.play("install.yml") + hosts.play("monitoring.yml");
        geo = GeoSieve.builder()
                .addresses(hosts.addresses().toArray(String[]::new))
                .clusterName("drill")
                .token(hosts.token())
                .timeout(Duration.ofMinutes(10))
                .connect();
        geo.execute(
                "CREATE LAYER zones FROM ?",
                Fleet.zones(folder.resolve("zones.geojson"), 0).toString());
        geo.execute("CREATE STREAM fleet WITH (format = 'csv', entity = 'vid', retention = '36500d', " + Fleet.OPTIONS
                + ")");
        geo.execute("CREATE QUERY totals AS " + Fleet.select("fleet", "zones"));
        geo.execute(
                "CREATE QUERY running AS SELECT COUNT(*) AS n, SUM(speed) AS total FROM fleet [WINDOW UNBOUNDED] EMIT EVERY INTERVAL '10' SECOND");
        tape = Tape.of(geo, "totals");
        geo.stream("fleet")
                .send(List.of(Map.of("vid", 1, "ts", Instant.ofEpochMilli(Fleet.START), "lon", 0.5, "lat", 999)));
        traffic = Traffic.pushed(geo, "fleet");
        awaitFlow();
    }

    @AfterAll
    static void remove() throws Exception {
        for (AutoCloseable each : Arrays.asList(traffic, geo, hosts)) {
            if (each != null) {
                each.close();
            }
        }
    }

    @Test
    @Order(1)
    void filesForSystemdFirewallAndPrometheusPassTheirCheckers() {
        Shell shell = hosts.shell;
        String unit = "geo1/etc/systemd/system/geosieve.service";
        assertThat(shell.output(
                        "systemd-analyze",
                        "verify",
                        "--man=no",
                        unit,
                        "geo1/etc/systemd/system/geosieve-firewall.service",
                        "keeper/etc/systemd/system/hazelcast-mc.service"))
                .doesNotContain(folder.toString());
        shell.output("systemd-analyze", "security", "--offline=true", "--threshold=20", unit);
        for (String host : List.of("geo1", "keeper")) {
            shell.output(
                    "unshare",
                    "--user",
                    "--map-root-user",
                    "--net",
                    "/usr/sbin/nft",
                    "-c",
                    "-f",
                    host + "/etc/geosieve/firewall.nft");
        }
        assertThat(shell.output("grep", "-oP", "dport " + hosts.port + " \\K.*", "geo1/etc/geosieve/firewall.nft")
                        .lines())
                .containsExactly(
                        "ip saddr 127.0.0.11 accept",
                        "ip saddr 127.0.0.12 accept",
                        "ip saddr 127.0.0.13 accept",
                        "ip saddr 127.0.0.14 accept",
                        "ip saddr 127.0.0.20 accept",
                        "ip saddr 192.0.2.0/24 accept",
                        "drop");
        assertThat(folder.resolve("keeper/etc/exports.d/geosieve.exports"))
                .content()
                .contains(" 127.0.0.14(rw,sync,")
                .doesNotContain("*");
        assertThat(folder.resolve("geo1/etc/fstab"))
                .content()
                .startsWith("127.0.0.20:")
                .contains(" nfs ");
        shell.output("shellcheck", "geo1/opt/geosieve/member");
        shell.output("promtool", "check", "config", "keeper/etc/prometheus/prometheus.yml");
        shell.output("promtool", "test", "rules", LocalHosts.ANSIBLE.resolve("roles/prometheus/tests/alerts.yml"));
    }

    @Test
    @Order(1)
    void secretsAreOnlyInFilesThatOthersCannotRead() {
        for (String secret : List.of(hosts.token(), nameOfManagementCenter())) {
            assertThat(played + hosts.logs()).doesNotContain(secret);
            assertThat(hosts.shell
                            .output("grep", "-rlF", "--exclude=*.jar", secret, "geo1", "keeper", "shared")
                            .lines())
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(OwnerOnly.is(folder.resolve(file)))
                            .as(file)
                            .isTrue());
        }
        assertThat(hosts.shell
                        .output("stat", "-c", "%a", "token", "shared/data", "shared/backups")
                        .lines())
                .containsExactly("600", "700", "700");
    }

    @Test
    @Order(2)
    void secondRunChangesNothingAndPrometheusHasDataForEveryPanelAndAlert() throws IOException {
        try (Prometheus prometheus =
                new Prometheus(hosts.shell, folder.resolve("keeper/etc/prometheus/prometheus.yml"))) {
            List<ProcessHandle> before = hosts.processes();
            assertThat(hosts.play("install.yml") + hosts.play("monitoring.yml"))
                    .contains("changed=0")
                    .doesNotContainPattern("changed=[1-9]");
            assertThat(hosts.processes()).hasSize(4).isEqualTo(before);

            prometheus.awaitData("count(geosieve_members == 4) == 4");
            JsonNode dashboard = new ObjectMapper()
                    .readTree(folder.resolve("keeper/etc/grafana/geosieve/geosieve.json")
                            .toFile());
            assertThat(dashboard.findValuesAsText("expr"))
                    .isNotEmpty()
                    .allSatisfy(expression -> prometheus.awaitData(expression
                            .replace("$cluster", "drill")
                            .replace("$query", ".*")
                            .replace("$__rate_interval", "1m")));
            // An alert on a metric that no member has would be silent for ever, and so would a panel with a default.
            assertThat(Pattern.compile("(geosieve|jvm)_\\w+")
                            .matcher(prometheus.get("rules").findValuesAsText("query") + " "
                                    + dashboard.findValuesAsText("expr"))
                            .results()
                            .map(MatchResult::group)
                            .distinct())
                    .contains("geosieve_history_stalled")
                    .allSatisfy(prometheus::awaitData);
        }
    }

    @Test
    @Order(3)
    void jobsAndVerticesHaveReadableNamesForManagementCenter() {
        HazelcastInstance client = HazelcastClient.newHazelcastClient(
                GridConfig.client(nameOfManagementCenter(), hosts.addresses(), Await.PATIENCE));
        try {
            List<Job> jobs = client.getJet().getJobs();
            assertThat(jobs.stream().map(job -> job.getName().replaceFirst("-\\p{XDigit}{6,}.*", "")))
                    .contains("geosieve-controller", "history-fleet", "query-totals");
            Job query = jobs.stream()
                    .filter(job -> job.getName().startsWith("query-totals"))
                    .findAny()
                    .orElseThrow();
            Await.until(
                    () -> query.getMetrics().get("emittedCount").stream()
                            .map(each -> each.tag(MetricTags.VERTEX))
                            .toList()
                            .containsAll(List.of("read-sample-join", "merge-estimate")),
                    () -> query.getMetrics().toString());
        } finally {
            client.shutdown();
        }
    }

    @Test
    @Order(4)
    void rollingRestartReplacesEveryProcessWithoutStoppingTheCluster() {
        List<ProcessHandle> before = hosts.processes();

        hosts.play("restart.yml");

        assertThat(hosts.processes()).hasSize(4).doesNotContainAnyElementsOf(before);
        awaitFlow();
        assertThat(hosts.logs()).doesNotContain("stopped with the cluster", "all state is saved");
    }

    @Test
    @Order(5)
    void releaseThatIsBrokenOrUnannouncedLeavesTheClusterRunning() throws IOException {
        List<ProcessHandle> before = hosts.processes();
        String broken = "geosieve_archive=" + folder.resolve("stand-in.tar.gz");

        Child install = hosts.shell.run(hosts.playbook("install.yml", broken));
        Child rekey = hosts.shell.run(hosts.playbook("install.yml", "geosieve_token=another-token-for-the-drill"));
        Child upgrade = hosts.shell.run(hosts.playbook("upgrade.yml", broken));

        assertThat(List.of(install.status(), rekey.status(), upgrade.status())).doesNotContain(0);
        assertThat(install.output()).contains("Run upgrade.yml");
        assertThat(rekey.output()).contains("Run upgrade.yml");
        assertThat(upgrade.output()).contains("bin/geosieve: not found");
        assertThat(hosts.processes()).isEqualTo(before);
    }

    @Test
    @Order(6)
    void upgradeAndRollbackSwitchEveryMemberAndKeepABackup() throws IOException {
        List<String> first = hosts.releases();
        // An empty gzip member at its end makes another release of the same files.
        Path next = Files.copy(ArchiveDrill.archive(), folder.resolve("next.tar.gz"));
        new GZIPOutputStream(Files.newOutputStream(next, StandardOpenOption.APPEND)).close();

        hosts.play("upgrade.yml", "geosieve_archive=" + next);
        assertThat(hosts.releases()).hasSize(4).doesNotContainAnyElementsOf(first);
        assertThat(folder.resolve("shared/backups/" + first.get(0) + "/streams"))
                .isNotEmptyDirectory();
        awaitFlow();

        hosts.play("upgrade.yml");
        assertThat(hosts.releases()).isEqualTo(first);
        awaitFlow();
    }

    @Test
    @Order(7)
    void everyRecordHasCountedOnce() throws ExecutionException, InterruptedException {
        Map<String, Fleet.Totals> expected = traffic.stop();
        long records = expected.values().stream().mapToLong(Fleet.Totals::count).sum();
        double speeds =
                expected.values().stream().mapToDouble(Fleet.Totals::sum).sum();
        AtomicReference<Row> running = new AtomicReference<>();
        geo.subscribeFromStart("running", running::set);

        Await.until(
                () -> running.get() != null && running.get().integer("n") >= records,
                () -> running.get() + " of " + records + "\n" + hosts.logs());

        assertThat(running.get().integer("n")).isEqualTo(records);
        assertThat(running.get().number("total")).isEqualTo(speeds);
        assertThat(tape.rows)
                .filteredOn(Tape::isFinal)
                .isNotEmpty()
                .allSatisfy(row -> assertThat(new Fleet.Totals(row.integer("n"), row.number("total")))
                        .isEqualTo(expected.get(Tape.key(row))));
    }

    private static String nameOfManagementCenter() {
        return hosts.shell
                .output("grep", "-oP", "cluster-name: \"\\K[^\"]+", "keeper/etc/hazelcast-mc/hazelcast-client.yaml")
                .strip();
    }

    private static void awaitFlow() {
        long now = traffic.time();
        Await.until(
                () -> tape.rows.stream()
                        .anyMatch(row -> Tape.isFinal(row)
                                && row.time("window_end").toInstant().toEpochMilli() > now),
                hosts::logs);
    }
}
