package io.geosieve.connection;

import com.hazelcast.cluster.Member;
import io.geosieve.model.EncodedRows;
import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.model.Reply.Failure.Kind;
import io.geosieve.model.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The pages of a one-time answer. They are on one member, so the answer fails with it. */
final class Cursor implements Result {
    private final Connection connection;
    private final Member member;
    private final @Nullable String id;
    private final List<String> warnings = new ArrayList<>();
    private Reply.Page page;
    private boolean delivered;
    private volatile boolean closed;

    Cursor(Connection connection, Member member, Reply.Page first) {
        this.connection = connection;
        this.member = member;
        this.id = first.cursor();
        this.page = first;
        if (id != null) {
            connection.hold(id, Optional.of(member));
        }
    }

    @Override
    public Optional<Heading> heading() {
        return Optional.of(page.heading());
    }

    @Override
    public Delivery next() {
        while (true) {
            if (!delivered) {
                delivered = true;
                warnings.addAll(page.warnings());
                if (page.rows().length > 0) {
                    return new Delivery.Cells(page.heading(), new EncodedRows(page.rows()));
                }
            }
            if (page.cursor() == null || closed) {
                return new Delivery.End("", warnings);
            }
            fetch(page.cursor());
        }
    }

    @Override
    public void close() {
        closed = true;
        if (id != null) {
            connection.release(id);
        }
    }

    private void fetch(String cursor) {
        connection.touch(cursor);
        try {
            page = (Reply.Page) connection.askOnce(member, new Request.Fetch(cursor));
        } catch (RequestException e) {
            if (closed) {
                return;
            }
            close();
            throw e.kind() == Kind.UNAVAILABLE
                    ? new RequestException(
                            e.kind(), "the answer broke off: " + e.getMessage() + ". Run the query again")
                    : e;
        }
        delivered = false;
        if (page.cursor() == null) {
            connection.forget(cursor);
        }
    }
}
