package io.geosieve.connector.kafka;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Iterator;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.utils.BufferSupplier;
import org.apache.kafka.common.utils.ByteUtils;
import org.apache.kafka.common.utils.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * Walks through the messages of one of the {@link Bundles}. Those of a plain batch are read in place, with no object for
 * each. Kafka's own reader takes compressed batches and old formats. One thread reuses one.
 */
final class Unbundler implements AutoCloseable {
    private final BufferSupplier buffers = BufferSupplier.create();
    private Iterator<? extends RecordBatch> batches = Collections.emptyIterator();
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private @Nullable CloseableIterator<Record> unpacking;
    private long baseOffset;
    private int at;
    private int batchEnd;
    private long offset;
    private @Nullable ByteBuffer value;

    /** Stands before the bundle's first message. */
    void open(ByteBuffer bundle) {
        close();
        bytes = bundle.slice();
        batches = MemoryRecords.readableRecords(bundle.slice()).batches().iterator();
    }

    /** Moves to the next message, and tells whether there is one. */
    boolean next() {
        while (at == batchEnd) {
            if (unpacking != null && unpacking.hasNext()) {
                Record record = unpacking.next();
                offset = record.offset();
                value = record.value();
                return true;
            }
            if (!batches.hasNext()) {
                return false;
            }
            begin(batches.next());
        }
        try {
            readInPlace();
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            throw new InvalidRecordException("a message of the batch at offset " + baseOffset + " is damaged");
        }
        return true;
    }

    long offset() {
        return offset;
    }

    /** Valid until the next move. */
    @Nullable
    ByteBuffer value() {
        return value;
    }

    /** Gives up the rest of the bundle. It may be opened again. */
    @Override
    public void close() {
        endUnpacking();
        batches = Collections.emptyIterator();
        at = 0;
        batchEnd = 0;
    }

    private void begin(RecordBatch batch) {
        endUnpacking();
        batchEnd += batch.sizeInBytes();
        if (batch.magic() == RecordBatch.MAGIC_VALUE_V2 && !batch.isCompressed()) {
            baseOffset = batch.baseOffset();
            at += DefaultRecordBatch.RECORD_BATCH_OVERHEAD;
        } else {
            at = batchEnd;
            unpacking = batch.streamingIterator(buffers);
        }
    }

    /** A message is its length, a byte of flags, its time, offset, key, value and headers. A length of -1 means null. */
    private void readInPlace() {
        ByteBuffer in = bytes.limit(batchEnd).position(at);
        int end = ByteUtils.readVarint(in) + in.position();
        if (end > batchEnd) {
            throw new BufferUnderflowException();
        }
        in.limit(end).get();
        ByteUtils.readVarlong(in);
        offset = baseOffset + ByteUtils.readVarint(in);
        int keyLength = ByteUtils.readVarint(in);
        if (keyLength > 0) {
            in.position(in.position() + keyLength);
        }
        int length = ByteUtils.readVarint(in);
        if (length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        value = length < 0 ? null : in.limit(in.position() + length);
        at = end;
    }

    private void endUnpacking() {
        if (unpacking != null) {
            unpacking.close();
            unpacking = null;
        }
    }
}
