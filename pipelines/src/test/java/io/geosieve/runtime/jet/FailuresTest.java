package io.geosieve.runtime.jet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.geosieve.data.RowBatch;
import io.geosieve.error.InputException;
import io.geosieve.error.QueryMemoryException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailuresTest {
    private static String trace(Throwable failure) {
        StringWriter text = new StringWriter();
        new IllegalStateException("Jet's wrapping", Failures.marked(failure)).printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    @Test
    void faultInComputingIsTriedTwice() {
        String trace = trace(catchThrowable(() -> new RowBatch.Builder(1).add(List.of())));

        assertThat(Failures.mostTries(trace)).isEqualTo(2);
        assertThat(Failures.reason(trace)).contains("cannot get past some of its records", "IndexOutOfBounds");
    }

    @Test
    void queryOverItsMemoryIsNotTriedAgain() {
        assertThat(Failures.mostTries(trace(new QueryMemoryException("too large"))))
                .isEqualTo(1);
    }

    @Test
    void failureOfTheSurroundingsIsTriedForEver() {
        String trace = trace(new InputException("the disk is full"));

        assertThat(Failures.mostTries(trace)).isEqualTo(Integer.MAX_VALUE);
        assertThat(Failures.reason(trace)).isEqualTo("the disk is full");
    }
}
