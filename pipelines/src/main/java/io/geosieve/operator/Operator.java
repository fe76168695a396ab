package io.geosieve.operator;

import static java.util.Objects.requireNonNull;

import io.geosieve.state.MemoryAccount;
import io.geosieve.state.Reservation;
import io.geosieve.state.StatePart;
import io.geosieve.state.Stateful;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one node of a plan. The operators between two exchanges call each other on one thread, with no queue between them
 * that could hide lag or fill the heap.
 *
 * <p>An operator reads its input through the {@link ColumnSource} that it was built with, and is itself the rows that the next one
 * reads. The calls to it come in this order: its {@link #state} is restored, if any was saved; then any of {@link
 * #process}, {@link #advance}, {@link #work} and a save; then, if the input ends, {@link #finish}. After a failure, the calls since
 * the last save are repeated on a new instance, perhaps with the batches cut otherwise.
 */
public abstract class Operator extends ColumnSource implements Stateful {
    protected final OperatorContext context;
    private final Meter meter = new Meter();

    private @Nullable Operator next;

    protected Operator(OperatorContext context) {
        super(context.zone());
        this.context = context;
    }

    /** Makes the other operator the reader of this one's rows, and returns it. */
    public final <O extends Operator> O then(O reader) {
        next = reader;
        return reader;
    }

    public final Meter meter() {
        return meter;
    }

    /** Takes the input's current batch, which has at least one row. */
    public abstract void process(int rows);

    /** Event time has come this far: any later row with an earlier time is late. */
    public void advance(long watermark) {
        passWatermark(watermark);
    }

    /** The input has ended. */
    public void finish() {
        passEnd();
    }

    /**
     * Emits about one batch of what the calls so far have made due, and tells whether there may be more. It is called until
     * it says no. An operator that could emit very much at once does so here, so that its thread can send rows on between.
     */
    public boolean work() {
        return false;
    }

    /** Whether no further row could change the result, so that the input need not be read on. */
    public boolean isSatisfied() {
        return next != null && next.isSatisfied();
    }

    @Override
    public List<StatePart> state() {
        return List.of();
    }

    /** Gives its memory back. An operator that holds anything else frees that too. */
    public void close() {
        meter.reservations().forEach(Reservation::close);
    }

    /** For what it keeps from one batch to the next. The words are as for {@link MemoryAccount#reserve}. */
    protected final Reservation reserveMemory(String what, String advice) {
        Reservation reservation = context.memory().reserve(what, advice);

        meter.reservations().add(reservation);
        return reservation;
    }

    /** Passes the batch that its columns now give to the next operator. */
    protected final void emit(int rows) {
        nextBatch();
        if (rows > 0) {
            meter.addRows(rows);
            enterNext().process(rows);
            context.charge(meter);
        }
    }

    protected final void passWatermark(long watermark) {
        enterNext().advance(watermark);
        context.charge(meter);
    }

    protected final void passEnd() {
        enterNext().finish();
        context.charge(meter);
    }

    private Operator enterNext() {
        Operator reader = requireNonNull(next);
        context.charge(reader.meter);
        return reader;
    }
}
