package io.geosieve.plan;

import io.geosieve.data.TimeUse;
import io.geosieve.expr.Expr;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a connector needs to read a stream for one query. It is immutable, and equal for equal reads. */
public interface ScanSource extends Serializable {
    boolean ends();

    /** The same source, set to parse these columns. */
    ScanSource reading(List<Expr.Input> columns);

    /**
     * The same source, free to leave out records that the query would drop anyway.
     *
     * @param conditions what every wanted record meets
     * @param sort the sort that is all that stands between the conditions and the result, if there is one
     */
    default ScanSource narrowed(List<Expr> conditions, @Nullable Sort sort) {
        return this;
    }

    /** Whether it reads so little that starting a job would cost more than the answer. */
    default boolean isLookup() {
        return false;
    }

    /** For EXPLAIN. */
    String describe();

    /** The same source, set to refuse times that leave open what the query depends on. */
    ScanSource using(TimeUse use);

    /** Null unless each record is given twice. It then moves the time of the second, which stands for the earlier side of a comparison. */
    default @Nullable LongUnaryOperator repetition() {
        return null;
    }
}
