package io.geosieve.cli;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.control.Load;
import io.geosieve.demo.Capacity;
import io.geosieve.demo.City;
import io.geosieve.demo.District;
import io.geosieve.demo.Exhibit;
import io.geosieve.demo.Recording;
import io.geosieve.demo.Replay;
import io.geosieve.demo.Schedule;
import io.geosieve.demo.Wards;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.write.RowWriter;
import io.geosieve.geo.Layer;
import io.geosieve.model.Feature;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.node.config.WebConfig;
import io.geosieve.node.http.WebServer;
import io.geosieve.operator.Tally;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.jet.LayerStore;
import io.geosieve.runtime.jet.LocalJob;
import io.geosieve.sql.CommandQuery;
import io.geosieve.sql.Grouping;
import io.geosieve.stats.Budget;
import io.geosieve.stats.SamplerKind;
import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import io.prometheus.client.CollectorRegistry;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code geosieve demo}: a budgeted query on a simulated fleet, through spikes beyond the machine's capacity. */
@Command(
        name = "demo",
        description = "Watch a latency budget hold through a rush hour, on simulated data.",
        footer = "%nExample:%n  geosieve demo --seconds 30")
final class DemoCommand implements Callable<Integer> {
    private static final String LAYER = "districts";
    private static final Duration BUDGET = Duration.ofSeconds(1);
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration GLANCE = Duration.ofMillis(20);
    private static final int RECORDS = 250_000;
    /** One round: seconds, and the load as a multiple of the exact capacity. */
    private static final List<Schedule.Phase> ROUND =
            List.of(new Schedule.Phase(4, 0.3), new Schedule.Phase(10, 4), new Schedule.Phase(10, 0.3));

    private static final int LONGEST_SECONDS = 86_400;

    @Option(names = "--seconds", paramLabel = "N", description = "End after this long. Default: at Ctrl-C.")
    private int seconds = LONGEST_SECONDS;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            description = "For the console, on 127.0.0.1. Default: 8470, or any if that is in use.")
    private @Nullable String port;

    @Mixin
    private OutputFlags output;

    private final Terminal terminal;

    /** What is played, and where it is seen. */
    private record Show(Recording fleet, Schedule schedule, DemoView view, Exhibit exhibit) {}

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (seconds < 1 || seconds > LONGEST_SECONDS) {
            throw new UsageException("--seconds must be from 1 to " + LONGEST_SECONDS);
        }
        List<Feature> districts = Wards.features();
        Recording fleet = new Recording(City.fleet(RECORDS, 1), City.COLUMNS, "speed");
        Plan plan = plan("demo", fleet, new Budget.Latency(BUDGET, null), SamplerKind.BALANCED);
        Exhibit exhibit = new Exhibit(plan, LAYER, districts);
        try (EmbeddedMember member = new EmbeddedMember(true);
                WebServer console = serve(exhibit);
                OutputFiles files = new OutputFiles(List.of())) {
            Writer out = output.writer(terminal, files);
            terminal.say(
                    "All data here is simulated: an invented city and its fleet. Measuring this machine's capacity...");
            terminal.say("The live map is at " + console.url());
            new LayerStore(member.get()).publish(CommandQuery.LAYER, Layer.of(districts));

            Capacity.measure(
                    member.get(),
                    plan("warm-up", fleet, new Budget.Fraction(0.1), SamplerKind.SRS),
                    fleet,
                    TICK.dividedBy(2));
            double capacity;
            do { // On a busy machine the job may not have begun within one measurement.
                capacity = Capacity.measure(
                        member.get(), plan("capacity", fleet, new Budget.Fraction(1), SamplerKind.SRS), fleet, TICK);
            } while (capacity == 0);
            try (CtrlC ctrlC = new CtrlC()) {
                DemoView view = new DemoView(capacity, capacity * ROUND.get(1).perSecond(), BUDGET, console.url());
                Tally tally = play(member.get(), plan, new Show(fleet, schedule(capacity), view, exhibit), out, ctrlC);
                files.commit();
                terminal.say(String.format(
                        Locale.ROOT, "%,d simulated reports, %,d sampled", tally.offered(), tally.kept()));
            }
        }
        return 0;
    }

    private WebServer serve(Exhibit exhibit) {
        Function<WebConfig, WebServer> start =
                config -> new WebServer(config, new CollectorRegistry(), Optional::empty, () -> exhibit);
        if (port != null) {
            return start.apply(WebConfig.read(Map.of("http-port", port)));
        }
        try {
            return start.apply(WebConfig.loopback(WebConfig.DEFAULT_PORT));
        } catch (InputException e) {
            return start.apply(WebConfig.loopback(0));
        }
    }

    private Tally play(HazelcastInstance member, Plan plan, Show show, Writer out, CtrlC ctrlC)
            throws IOException, InterruptedException {
        Schedule schedule = show.schedule();
        Replay replay = new Replay(show.fleet(), schedule);
        DemoView view = show.view();
        boolean screen = output.isScreen(terminal);
        RowWriter writer = output.format(terminal)
                .open(
                        screen ? Writer.nullWriter() : out,
                        plan.columns(),
                        show.exhibit().layer(LAYER));

        // Only this thread writes, so that Ctrl-C never cuts a row.
        Queue<List<@Nullable Object>> rows = new ConcurrentLinkedQueue<>();
        List<List<@Nullable Object>> window = new ArrayList<>();
        List<District> latest = List.of();
        out.write(screen ? DemoView.CLEAR_SCREEN : "");
        try (LocalJob query = replay.start(member, plan, rows::add)) {
            Load before = query.share().throttle().load();
            for (boolean over = false; !over; out.flush()) {
                over = query.await(GLANCE) || ctrlC.isPressed();
                boolean quiet = rows.isEmpty();
                // A window is whole once the next has begun, or no more of its rows have come within a glance.
                while (!window.isEmpty() || !rows.isEmpty()) {
                    List<@Nullable Object> next = rows.peek();
                    if (next != null
                            && (window.isEmpty()
                                    || Objects.equals(next.get(0), window.get(0).get(0)))) {
                        window.add(rows.remove());
                    } else if (next != null || quiet || over) {
                        window.forEach(writer::write);
                        show.exhibit().addWindow(window);
                        latest = window.stream()
                                .map(row -> District.of(plan.columns(), row))
                                .toList();
                        window.clear();
                    } else {
                        break;
                    }
                }
                Load load = query.share().throttle().load();
                if (!over && load.since(before).seconds() >= TICK.toSeconds()) {
                    double second = replay.elapsed();
                    DemoView.Moment now =
                            new DemoView.Moment(second, schedule.perSecondAt(second - 0.5), load.since(before), latest);
                    if (screen) {
                        out.write(view.screen(now));
                    } else {
                        terminal.say(view.line(now));
                    }
                    show.exhibit().report(load);
                    before = load;
                }
            }
            writer.finish();
            out.flush();
            return query.share().tally();
        }
    }

    private Schedule schedule(double capacity) {
        List<Schedule.Phase> phases = new ArrayList<>();
        for (double left = seconds;
                left > 0;
                left -= phases.get(phases.size() - 1).seconds()) {
            Schedule.Phase next = ROUND.get(phases.size() % ROUND.size());
            phases.add(new Schedule.Phase(Math.min(left, next.seconds()), next.perSecond() * capacity));
        }
        return new Schedule(phases);
    }

    private static Plan plan(String id, Recording fleet, Budget budget, SamplerKind sampler) {
        Windows windows = new Windows(TICK.toMillis(), TICK.toMillis(), ZoneOffset.UTC);
        return Replay.plan(id, fleet, Grouping.REGIONS, windows, new Sampling(budget, sampler, 0.95, 1));
    }
}
