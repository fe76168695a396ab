package io.geosieve.operator.aggregate;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The count, the mean and the sum of squared deviations of each cell, merged by the formula of Chan, Golub and LeVeque. A
 * plain sum of squares would lose the variance of large numbers that lie close together.
 */
final class Variances implements Accumulator {
    private static final int WIDTH = 3;

    private double[] state = new double[0];

    @Override
    public void add(Batch batch) {
        for (int row = 0; row < batch.rows(); row++) {
            if (!Double.isNaN(batch.numbers()[row])) {
                int at = place(batch.slots()[row]);
                combine(state, at, 1, batch.numbers()[row], 0);
            }
        }
    }

    @Override
    public void entries(int slot, Consumer<List<@Nullable Object>> out) {
        int at = place(slot);
        out.accept(List.of(Arrays.copyOfRange(state, at, at + WIDTH)));
    }

    @Override
    public void merge(int slot, List<@Nullable Object> entry) {
        double[] other = (double[]) requireNonNull(entry.get(0));
        int at = place(slot);
        combine(state, at, other[0], other[1], other[2]);
    }

    @Override
    public @Nullable Object value(List<Integer> slots, double lessCount) {
        double[] all = new double[WIDTH];
        for (int slot : slots) {
            int at = place(slot);
            combine(all, 0, state[at], state[at + 1], state[at + 2]);
        }
        return all[0] > lessCount ? all[2] / (all[0] - lessCount) : null;
    }

    @Override
    public long bytes() {
        return (long) Double.BYTES * state.length;
    }

    private int place(int slot) {
        int at = WIDTH * slot;
        state = at < state.length ? state : Arrays.copyOf(state, 2 * at + WIDTH);
        return at;
    }

    private static void combine(double[] into, int at, double count, double mean, double squares) {
        if (count > 0) {
            double delta = mean - into[at + 1];
            double shift = delta * (count / (into[at] + count));
            into[at + 2] += squares + into[at] * shift * delta;
            into[at + 1] += shift;
            into[at] += count;
        }
    }
}
