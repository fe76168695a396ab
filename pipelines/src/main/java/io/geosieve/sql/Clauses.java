package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.model.PidGains;
import io.geosieve.options.Quantities;
import io.geosieve.sql.grammar.SqlParser;
import io.geosieve.stats.Budget;
import io.geosieve.stats.SamplerKind;
import io.geosieve.stats.Sampling;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What ends a SELECT: when its rows are emitted, and its budget. */
final class Clauses {
    enum Kind {
        REALTIME,
        EVERY,
        CHANGES,
        ERROR,
        LATENCY,
        FRACTION,
        CONFIDENCE,
        SAMPLER,
        PID,
        SEED,
        SINCE
    }

    static final Clauses NONE = new Clauses(List.of());

    private @Nullable Sampling given;
    private final Map<Kind, Place> places = new EnumMap<>(Kind.class);
    private @Nullable Duration every;
    private boolean everyInWeeks;
    private Budget.@Nullable Accuracy accuracy;
    private @Nullable Duration latency;
    private Budget.@Nullable Fraction fraction;
    private @Nullable PidGains pid;
    private double confidence = 0.95;
    private SamplerKind sampler = SamplerKind.BALANCED;
    private @Nullable Long seed;
    private @Nullable Syntax since;

    Clauses(List<SqlParser.ClauseContext> clauses) {
        clauses.forEach(clause -> read(clause, SyntaxReader.place(clause)));
        refuse(Kind.REALTIME, every != null || has(Kind.CHANGES), "EMIT REALTIME does not go with another EMIT");
        refuse(Kind.FRACTION, accuracy != null || latency != null, "FRACTION does not go with ERROR or LATENCY");
        refuse(Kind.PID, latency == null, "USING pid needs LATENCY WITHIN");
        for (Kind kind : List.of(Kind.CONFIDENCE, Kind.SAMPLER, Kind.SEED)) {
            refuse(kind, !hasBudget(), "this needs a budget: ERROR WITHIN, LATENCY WITHIN or FRACTION");
        }
    }

    /** For a query that a command builds. */
    static Clauses of(@Nullable Duration every, @Nullable Sampling sampling) {
        Clauses clauses = new Clauses(List.of());
        clauses.every = every;
        clauses.given = sampling;
        return clauses;
    }

    boolean has(Kind kind) {
        return places.containsKey(kind);
    }

    boolean hasBudget() {
        return given != null || accuracy != null || latency != null || fraction != null;
    }

    /** Complains at the clause, if the query has it and the condition holds. */
    void refuse(Kind kind, boolean condition, String message) {
        Place at = places.get(kind);
        if (at != null && condition) {
            throw at.error(message);
        }
    }

    Place place(Kind kind, Place otherwise) {
        return places.getOrDefault(kind, otherwise);
    }

    @Nullable
    Duration every() {
        return every;
    }

    boolean everyInWeeks() {
        return everyInWeeks;
    }

    /** A time, or an interval that counts back from the query's start. */
    @Nullable
    Syntax since() {
        return since;
    }

    /** Null for an exact query. */
    @Nullable
    Sampling sampling(long defaultSeed, Place query) {
        Duration lag = latency;
        Budget.Latency paced =
                lag == null ? null : place(Kind.LATENCY, query).check(() -> new Budget.Latency(lag, pid));
        Budget budget = accuracy != null && paced != null
                ? new Budget.Both(accuracy, paced)
                : accuracy != null ? accuracy : paced != null ? paced : fraction;
        return budget == null
                ? given
                : place(Kind.CONFIDENCE, query)
                        .check(() -> new Sampling(budget, sampler, confidence, seed == null ? defaultSeed : seed));
    }

    private void read(SqlParser.ClauseContext clause, Place at) {
        if (clause instanceof SqlParser.RealtimeContext) {
            note(Kind.REALTIME, at);
        } else if (clause instanceof SqlParser.EveryContext emit) {
            note(Kind.EVERY, at);
            readEvery(emit.duration());
        } else if (clause instanceof SqlParser.ChangesContext emit) {
            note(Kind.CHANGES, at);
            if (emit.duration() != null) {
                note(Kind.EVERY, at);
                readEvery(emit.duration());
            }
        } else if (clause instanceof SqlParser.ErrorBudgetContext error) {
            note(Kind.ERROR, at);
            accuracy = at.check(() ->
                    new Budget.Accuracy(share(error.share()), error.getText().endsWith("%")));
        } else if (clause instanceof SqlParser.LatencyBudgetContext budget) {
            note(Kind.LATENCY, at);
            latency = SyntaxReader.duration(budget.duration());
        } else if (clause instanceof SqlParser.FractionContext budget) {
            note(Kind.FRACTION, at);
            fraction = at.check(() -> new Budget.Fraction(share(budget.share())));
        } else if (clause instanceof SqlParser.ConfidenceContext level) {
            note(Kind.CONFIDENCE, at);
            confidence = at.check(() -> share(level.share()));
        } else if (clause instanceof SqlParser.SinceContext start) {
            note(Kind.SINCE, at);
            since = start.duration() != null
                    ? new Syntax.Interval(SyntaxReader.duration(start.duration()), at)
                    : new Syntax.Literal(SyntaxReader.text(start.STRING()), at);
        } else if (clause instanceof SqlParser.UsingContext using) {
            use(using, at);
        } else if (SyntaxReader.number(clause.getText().substring("SEED".length()), at) instanceof Long whole) {
            note(Kind.SEED, at);
            seed = whole;
        } else {
            throw at.error("SEED takes a whole number");
        }
    }

    private void use(SqlParser.UsingContext using, Place at) {
        String word = using.WORD().getText().toLowerCase(Locale.ROOT);
        List<String> samplers = Arrays.stream(SamplerKind.values())
                .map(kind -> kind.name().toLowerCase(Locale.ROOT))
                .toList();
        double[] gains = using.NUMBER().stream()
                .mapToDouble(gain -> SyntaxReader.number(gain.getText(), at).doubleValue())
                .toArray();
        if (word.equals("pid") && gains.length > 0) {
            note(Kind.PID, at);
            pid = new PidGains(gains[0], gains[1], gains[2]);
        } else if (samplers.contains(word) && gains.length == 0) {
            note(Kind.SAMPLER, at);
            sampler = SamplerKind.valueOf(word.toUpperCase(Locale.ROOT));
        } else {
            throw at.error("USING takes a sampler, or pid(P, I, D)." + Nearest.hint(word, samplers));
        }
    }

    private static double share(SqlParser.ShareContext share) {
        if (share.getText().length() > 60) {
            throw new UsageException("this number has too many digits");
        }
        return Quantities.share(share.getText());
    }

    private void note(Kind kind, Place at) {
        if (places.put(kind, at) != null) {
            throw at.error("the query has this clause twice");
        }
    }

    private void readEvery(SqlParser.DurationContext step) {
        every = SyntaxReader.duration(step);
        everyInWeeks = Quantities.isInWeeks(step.getText());
    }
}
