package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.geosieve.client.GeoSieve;
import io.geosieve.connection.Token;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The console and the HTML page in Chromium. Event time is the records' own, so no test depends on the clock. */
class ConsoleInBrowser {
    private static final String TOKEN = Members.TOKEN;
    private static final String MARKUP = "<img src=x onerror=alert(1)></script>";
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final String RANKING = ".ranking .choices";
    private static final List<String> TILES = new CopyOnWriteArrayList<>();
    private static final double WEST = 0.17;
    private static final double MIDDLE = 0.5;
    private static final double EAST = 0.83;

    @TempDir
    static Path folder;

    private static HttpServer elsewhere;
    private static Members members;
    private static Browser browser;
    private static GeoSieve geo;
    private static Path zones;

    @BeforeAll
    static void start() throws IOException {
        elsewhere = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        elsewhere.createContext("/", exchange -> {
            TILES.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().get("Authorization"));
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        elsewhere.start();
        zones = Files.writeString(
                folder.resolve("zones.csv"), "name,wkt\n" + square("West", 0) + square(MARKUP, 1) + square("East", 2));
        members = Members.of(folder, 1, "--base-map", elsewhereUrl() + "{z}/{x}/{y}.png", "--base-map-credit", MARKUP);
        members.startAll();
        geo = members.connect();
        geo.execute("CREATE LAYER zones FROM '" + zones + "'");
        browser = new Browser();

        browser.open(members.url(0));
        signIn("not-the-token");
        browser.until("a refusal", () -> browser.find("#token-refused").isDisplayed());
        signIn(TOKEN);
        browser.awaitText("#cluster", members.address(0));
        browser.awaitText(".remark", "No query is running");
    }

    @AfterEach
    void nothingFailedAndNoRequestLeftLoopback() throws IOException {
        assertThat(browser.errors()).isEmpty();
        assertThat(browser.requests().stream().filter(url -> !url.startsWith("data:") && !url.startsWith("chrome")))
                .isNotEmpty()
                .allMatch(url -> url.startsWith("http://127.0.0.1:")
                        || url.startsWith(folder.toUri().toString()))
                .noneMatch(url -> url.contains(TOKEN) || url.endsWith("/x"));
    }

    @AfterAll
    static void stop() throws Exception {
        elsewhere.stop(0);
        for (AutoCloseable part : new AutoCloseable[] {browser, geo, members}) {
            if (part != null) {
                part.close();
            }
        }
        assertThat(members == null ? "" : members.logs()).doesNotContain(TOKEN);
    }

    @Test
    void linkSignsInAndLeavesNoTokenInTheAddress() {
        browser.open(members.url(0));
        browser.driver.executeScript("sessionStorage.clear()");
        browser.open("data:,");

        browser.open(Token.of(TOKEN, "the test").signInLink(members.url(0)));

        browser.awaitText("#cluster", members.address(0));
        assertThat(browser.find("#token").isDisplayed()).isFalse();
        assertThat(browser.driver.getCurrentUrl()).doesNotContain(TOKEN);
    }

    @Test
    void mapFillsUpdatesShowsIntervalsAndSurvivesARestart() throws IOException {
        stream("fleet");
        geo.execute(
                "CREATE QUERY speeds AS SELECT z.name, COUNT(*) AS n, AVG(speed) AS speed FROM fleet f [WINDOW INTERVAL '1' MINUTE] JOIN zones z ON ST_Covers(z, f) GROUP BY z.name FRACTION 50% USING srs");
        show("speeds");
        assertThat(browser.colours(WEST)).isEmpty();

        traffic(0, 20);
        browser.awaitText(".when", "00:00:00 – 00:01:00");
        browser.awaitText(RANKING, MARKUP + " 5 uncertain East – not seen");
        assertThat(browser.colours(WEST)).as("a sure region is plain").hasSize(1);
        assertThat(browser.colours(MIDDLE)).as("an uncertain one is hatched").hasSizeGreaterThan(1);
        assertThat(browser.colours(EAST)).as("an unseen one is clear").isEmpty();
        assertThat(browser.text(".legend")).contains("speed", "uncertain", "not seen");
        assertThat(browser.text(".detail"))
                .contains("West estimated")
                .containsPattern("95% interval: (19|20)[.\\d]* to (20|21)");

        Set<String> before = browser.colours(WEST);
        traffic(1, 1);
        browser.awaitText(".when", "00:01:00 – 00:02:00");
        browser.until("a new colour", () -> !browser.colours(WEST).equals(before));
        browser.awaitText(".detail", "LAST 2 WINDOWS");
        browser.until("a lag", () -> browser.text(".gauge:last-child strong").endsWith(" s"));
        browser.screenshot("regions");

        members.process(0).terminate();
        browser.awaitText("#state", "reconnecting");
        members.startAll();
        traffic(2, 70);
        browser.awaitText(".when", "00:02:00 – 00:03:00");
        browser.awaitText("#state", "live");
        browser.until("the new speed", () -> browser.text(".detail strong").matches("(69|70).*"));

        browser.find(".timeline input").sendKeys(Keys.HOME);
        browser.awaitText(".when", "00:00:00 – 00:01:00");
        browser.find(RANKING + " button").sendKeys(Keys.ARROW_DOWN);
        browser.driver.switchTo().activeElement().sendKeys(Keys.ENTER);
        browser.awaitText(".detail", MARKUP + " uncertain");
        assertThat(browser.text(".credit")).isEqualTo(MARKUP);
        assertThat(TILES)
                .anyMatch(tile -> tile.matches("/\\d+/\\d+/\\d+.png null"))
                .noneMatch(tile -> tile.contains(TOKEN));
    }

    @Test
    void sqlBoxRunsStatementsReportsABadOneAndDrawsAHeatMap() throws IOException {
        stream("vans");
        browser.open(members.url(0));
        run("SHOW STREAMS");
        browser.awaitText("#answer", "vans CREATE STREAM");
        run("SELECT sped FROM vans EMIT REALTIME");
        browser.awaitText("#messages .problem", "line 1, column 8");
        assertThat(
                        browser.driver.executeScript(
                                "const box = document.activeElement; return box.value.slice(box.selectionStart, box.selectionEnd)"))
                .isEqualTo("sped");

        run(
                "SELECT GEOHASH(v, 5) AS cell, COUNT(*) AS n FROM vans v [WINDOW INTERVAL '1' MINUTE] GROUP BY GEOHASH(v, 5)");
        browser.awaitText("#answer", "window_start");
        geo.stream("vans").send(List.of(fix(1, 0, 10.01, 0), fix(2, 0, 10.01, 0), fix(3, 0, 10.11, 0)));
        browser.awaitText(".ranking", "2 CELLS");
        browser.until(
                "two cells with a gap",
                () -> !browser.colours(WEST).isEmpty()
                        && browser.colours(MIDDLE).isEmpty());
        assertThat(browser.colours(EAST)).isNotEmpty().isNotEqualTo(browser.colours(WEST));
        browser.screenshot("heat");
        browser.find("#run").click();
        browser.awaitText("#run", "Run");
    }

    @Test
    void longListOfQueriesIsSearchedOnANarrowScreen() throws IOException {
        stream("taxis");
        geo.execute(IntStream.range(0, 2000)
                .mapToObj(vid -> "CREATE QUERY taxi" + vid + " AS SELECT lon, lat FROM taxis WHERE vid = " + vid
                        + " EMIT REALTIME")
                .collect(Collectors.joining(";")));
        browser.resize(400, 900);
        try {
            browser.open(members.url(0));
            browser.awaitText("#query-count", "and 1,9");
            browser.find("#query-search").sendKeys("taxi1234");
            browser.until("one query", () -> browser.text("nav .choices").equals("taxi1234"));
            browser.find("#query-search").sendKeys(Keys.TAB);
            browser.driver.switchTo().activeElement().sendKeys(Keys.ENTER);
            browser.awaitText("#top", "taxi1234 live");
            geo.stream("taxis").send(List.of(fix(1234, 0, 10.05, 0)));
            browser.awaitText(".ranking", "1 POINT");
            assertThat(browser.driver.executeScript(
                            "return innerWidth <= 500 && document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);
            browser.screenshot("narrow");
        } finally {
            browser.resize(1440, 1000);
        }
    }

    @Test
    void tracksAndEventsAreFilteredByAreaAndType() throws IOException {
        stream("ships");
        geo.execute(
                "CREATE QUERY paths AS SELECT * FROM SYNOPSIS(ships, profile = 'vessel') EMIT REALTIME; CREATE QUERY visits AS SELECT * FROM EVENTS(ships, zones) EMIT REALTIME");
        List<Map<String, Object>> fixes = new ArrayList<>();
        for (int minute = 0; minute < 60; minute++) {
            fixes.add(fix(1, 60 * minute, 10.052 + 0.005 * minute, 0));
            fixes.add(fix(2, 60 * minute, 10.01 + 0.001 * minute, 0));
        }
        geo.stream("ships").send(fixes);
        show("paths");
        browser.awaitText(".ranking h3", "2 TRACKS");
        browser.find("[name=overlay]").sendKeys("visits", Keys.ENTER);
        browser.choose("event", "enter");
        browser.awaitText(".ranking h3", "2 TRACKS, 4 EVENTS");
        browser.screenshot("tracks");
        browser.choose("area", "in East");
        browser.awaitText(".ranking", "1 TRACK, 1 EVENT 1 · enter · East 00:30:00");
        browser.choose("event", "exit");
        browser.awaitText(".ranking", "1 · exit · East 00:50:00");
    }

    @Test
    void demoShowsItsQuerySpikeAndBudgetToItsOwnPageOnly() throws IOException {
        try (Child demo = new Child(
                List.of(
                        Child.home().resolve("bin/geosieve").toString(),
                        "demo",
                        "--http-port",
                        "0",
                        "--output",
                        folder.resolve("demo.csv").toString()),
                Map.of("JAVA_OPTS", Members.FRUGAL),
                folder.resolve("demo.log"))) {
            Pattern address = Pattern.compile("http://127.0.0.1:\\d+/");
            demo.awaitReady(() -> address.matcher(demo.output()).find());
            String url = address.matcher(demo.output())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group();

            browser.open(elsewhereUrl());
            String attempt =
                    "fetch(arguments[0], {mode: arguments[1]}).then(() => 'answered', () => 'refused').then(arguments[2])";
            assertThat(browser.driver.executeAsyncScript(attempt, elsewhereUrl(), "cors"))
                    .isEqualTo("answered");
            assertThat(browser.driver.executeAsyncScript(attempt, url + "api/v1/status", "cors"))
                    .isEqualTo("refused");
            assertThat(browser.driver.executeAsyncScript(attempt, url + "api/v1/status", "no-cors"))
                    .isEqualTo("refused");
            assertThat(browser.errors()).anyMatch(error -> error.contains("CORS"));

            browser.open(url);
            browser.awaitText("#top", "speeds live latency within 1 s");
            browser.awaitText("#vitals", "budget 1 s");
            DoubleSummaryStatistics inputs = new DoubleSummaryStatistics();
            browser.until("a rush hour", () -> {
                Matcher figure =
                        Pattern.compile("([1-9][\\d.]*)([KM]?)").matcher(browser.text(".gauge:first-child strong"));
                if (figure.matches()) {
                    inputs.accept(Double.parseDouble(figure.group(1))
                            * Map.of("", 1, "K", 1e3, "M", 1e6)
                                    .get(figure.group(2))
                                    .doubleValue());
                }
                return inputs.getMax() > 3 * inputs.getMin();
            });
            browser.screenshot("demo");
            // The centre is too slow to be among the highest, which are all that is listed.
            browser.find(".ranking input").sendKeys("Old Town");
            browser.until(
                    "a speed in Old Town",
                    () -> browser.text(RANKING + " button:first-child .name").startsWith("Old Town")
                            && browser.text(RANKING + " button:first-child .value")
                                    .matches("[\\d.]+"));
            browser.open("about:blank");
        }
    }

    @Test
    void htmlPageNeedsNothingElseAndHasMeasuresAndASlider() throws IOException {
        Path points = Files.writeString(
                folder.resolve("points.csv"),
                "time,lon,lat,fare\n2026-01-01T00:10:00Z,10.05,50.05,7\n2026-01-01T01:10:00Z,10.15,50.05,9\n2026-01-01T01:20:00Z,10.15,50.05,10\n");
        Path page = folder.resolve("page.html");
        assertThat(members.run(List.of(
                                "join",
                                points.toString(),
                                "--regions",
                                zones.toString(),
                                "--value",
                                "fare",
                                "--window",
                                "1h",
                                "--output",
                                page.toString()))
                        .output())
                .contains("3 rows");
        browser.open("about:blank");
        browser.requests();
        browser.open(page.toUri().toString());
        browser.awaitText(RANKING, MARKUP + " 9.5 exact");
        browser.until("a filled region", () -> !browser.colours(MIDDLE).isEmpty());
        browser.choose("measure", "sum");
        browser.awaitText(RANKING, MARKUP + " 19 exact");
        browser.find(".timeline input").sendKeys(Keys.ARROW_LEFT);
        browser.awaitText(RANKING, "West 7 exact");
        browser.until("a clear region", () -> browser.colours(MIDDLE).isEmpty());
        assertThat(browser.requests().stream().filter(url -> !url.startsWith("data:")))
                .containsExactly(page.toUri().toString());
        browser.screenshot("page");
        browser.driver.navigate().refresh();
    }

    private static void signIn(String token) {
        browser.until("the question for the token", () -> browser.find("#token").isDisplayed());
        browser.find("#token").sendKeys(token, Keys.ENTER);
    }

    private static void show(String query) {
        browser.open(members.url(0) + "#query=" + query);
        browser.awaitText("#top", query + " live");
    }

    /** A query that is chosen meanwhile may put its statement into the box, until something is typed. */
    private static void run(String sql) {
        WebElement box = browser.find("#sql");
        box.sendKeys("x");
        box.sendKeys(Keys.chord(Keys.CONTROL, "a"), sql, Keys.chord(Keys.CONTROL, Keys.ENTER));
    }

    private static void stream(String name) {
        geo.execute(
                "CREATE STREAM " + name
                        + " WITH (columns = 'vid BIGINT, time TIMESTAMP, lon, lat, speed DOUBLE', entity = 'vid', lateness = '0s', idle = '1s', start = 'earliest')");
    }

    /** A minute with varied speeds in the west, one speed in the middle, which gives no interval, and nothing in the east. */
    private static void traffic(int minute, double speed) {
        List<Map<String, Object>> fixes = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            fixes.add(fix(i, 60 * minute, 10.05, speed + (i % 11 - 5) / 10.0));
            fixes.add(fix(i, 60 * minute, 10.15, 5));
        }
        geo.stream("fleet").send(fixes);
    }

    private static Map<String, Object> fix(int vid, int second, double lon, double speed) {
        return Map.of("vid", vid, "time", START.plusSeconds(second), "lon", lon, "lat", 50.05, "speed", speed);
    }

    private static String square(String name, int place) {
        return "%1$s,\"POLYGON ((10.%2$d 50, 10.%3$d 50, 10.%3$d 50.1, 10.%2$d 50.1, 10.%2$d 50))\"\n"
                .formatted(name, place, place + 1);
    }

    private static String elsewhereUrl() {
        return "http://127.0.0.1:" + elsewhere.getAddress().getPort() + "/";
    }
}
