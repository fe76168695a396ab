package io.geosieve.bench;

import io.geosieve.error.UsageException;
import io.geosieve.node.EmbeddedMember;
import io.geosieve.sql.Grouping;
import io.geosieve.stats.Budget;
import io.geosieve.stats.SamplerKind;
import io.geosieve.stats.Sampling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "accuracy",
        description =
                "The errors of the three samplers at equal sample size, and what they keep under an error budget.")
final class AccuracyBenchmark implements Callable<Integer> {
    private static final List<Double> FRACTIONS = List.of(0.01, 0.05, 0.2);
    private static final List<Double> ERRORS = List.of(0.01, 0.03, 0.09);
    /** The keys of the JSON line are those of the first city at this fraction. */
    private static final double KEY_FRACTION = 0.05;

    private static final double CONFIDENCE = 0.95;
    private static final Plot.Axis KEPT = Plot.Axis.log("kept, %", 0.8, 30);

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "A folder with nyc/ and shenzhen/. Without it, data is generated.")
    private @Nullable Path data;

    @Option(names = "--draws", description = "Samples drawn for each city, sampler and fraction.")
    private int draws = 50;

    @Mixin
    private PlotFolder plots = new PlotFolder();

    private final Figures fractions = new Figures(
            "city",
            "sampler",
            "kept %",
            "CV %",
            "design effect",
            "missed %",
            "median region %",
            "worst region %",
            "coverage %");
    private final Figures budgets =
            new Figures("city", "sampler", "error %", "kept %", "within the error %", "kept % with --total");
    private final Plot plot = new Plot(
            Arrays.stream(SamplerKind.values()).map(AccuracyBenchmark::name).toList());

    @Override
    public Integer call() throws IOException {
        if (draws < 1) {
            throw new UsageException("--draws must be above 0.");
        }
        try (EmbeddedMember member = new EmbeddedMember(false)) {
            study(data == null ? Survey.generated(member.get()) : Survey.nyc(member.get(), data), 0);
            if (data != null) {
                study(Survey.shenzhen(member.get(), data), 1);
            }
        }
        plots.write("accuracy", plot);
        fractions.printTable();
        System.out.println();
        budgets.print();
        return 0;
    }

    private void study(Survey survey, int city) throws IOException {
        try (survey) {
            Survey.Draw exact = survey.byNumber(null);
            for (double fraction : FRACTIONS) {
                System.err.println(survey.name() + ", fraction " + fraction);
                Errors balanced = draw(survey, exact, SamplerKind.BALANCED, fraction);
                Errors saos = draw(survey, exact, SamplerKind.SAOS, balanced.kept());
                Errors srs = draw(survey, exact, SamplerKind.SRS, balanced.kept());
                show(survey, city, SamplerKind.BALANCED, balanced, srs);
                show(survey, city, SamplerKind.SAOS, saos, srs);
                show(survey, city, SamplerKind.SRS, srs, srs);
                if (city == 0 && fraction == KEY_FRACTION) {
                    budgets.put("data", survey.name().toLowerCase(Locale.ROOT));
                    budgets.put("saos_design_effect", saos.designEffect(srs));
                    budgets.put("worst_region_error", balanced.region(1));
                    budgets.put("srs_worst_region_error", srs.region(1));
                }
            }
            Survey.Draw exactByTime = survey.byTime(Grouping.REGIONS, null);
            for (SamplerKind sampler : SamplerKind.values()) {
                for (double error : ERRORS) {
                    keepError(survey, city, exactByTime, sampler, error);
                }
            }
        }
    }

    private Errors draw(Survey survey, Survey.Draw exact, SamplerKind sampler, double fraction) {
        Errors errors = new Errors(exact);
        for (int seed = 1; seed <= draws; seed++) {
            errors.add(survey.byNumber(new Sampling(new Budget.Fraction(fraction), sampler, CONFIDENCE, seed)));
        }
        return errors;
    }

    private void show(Survey survey, int city, SamplerKind sampler, Errors errors, Errors srs) {
        String line = name(sampler);
        double kept = 100 * errors.kept();
        Double coverage = errors.coverage();
        fractions.row(
                survey.name(),
                line,
                kept,
                100 * errors.variation(),
                errors.designEffect(srs),
                100 * errors.missed(),
                100 * errors.region(0.5),
                100 * errors.region(1),
                coverage == null ? null : 100 * coverage);
        plot.chart(city, 0, survey.name() + ": mean of the city", KEPT, Plot.Axis.linear("CV, %"))
                .add(line, kept, 100 * errors.variation());
        plot.chart(city, 1, survey.name() + ": worst region", KEPT, Plot.Axis.linear("error, %"))
                .add(line, kept, 100 * errors.region(1));
        plot.chart(city, 2, survey.name() + ": regions missed", KEPT, Plot.Axis.linear("missed, %"))
                .add(line, kept, 100 * errors.missed());
    }

    private void keepError(Survey survey, int city, Survey.Draw exact, SamplerKind sampler, double error) {
        DoubleSummaryStatistics kept = new DoubleSummaryStatistics();
        DoubleSummaryStatistics keptOfTotal = new DoubleSummaryStatistics();
        IntSummaryStatistics within = new IntSummaryStatistics();
        // The share kept hardly varies between draws, and one draw has many rows.
        for (int seed = 1; seed <= Math.max(1, draws / 10); seed++) {
            Sampling sampling = new Sampling(new Budget.Accuracy(error, true), sampler, CONFIDENCE, seed);
            Survey.Draw draw = survey.byTime(Grouping.REGIONS, sampling);
            kept.accept(100 * draw.kept());
            keptOfTotal.accept(100 * survey.byTime(Grouping.TOTAL, sampling).kept());
            exact.rows().forEach((key, truth) -> {
                Estimates.Row row = draw.rows().get(key);
                if ((row == null || !row.exact()) && truth.avg().value() > 0) {
                    within.accept(Errors.of(row, truth) <= error ? 100 : 0);
                }
            });
        }
        budgets.row(
                survey.name(),
                name(sampler),
                100 * error,
                kept.getAverage(),
                within.getCount() == 0 ? null : within.getAverage(),
                keptOfTotal.getAverage());
        plot.chart(
                        city,
                        3,
                        survey.name() + ": error budget",
                        Plot.Axis.linear("error allowed, %"),
                        Plot.Axis.linear("kept, %"))
                .add(name(sampler), 100 * error, kept.getAverage());
    }

    private static String name(SamplerKind sampler) {
        return sampler.name().toLowerCase(Locale.ROOT);
    }
}
