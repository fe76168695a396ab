package io.geosieve.node.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.node.Members;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ResultCursorsTest {
    private static final Heading HEADING = new Heading(List.of("text"), List.of("TEXT"), null);

    @Test
    void endlessAnswersThatNobodyReadsHoldAPageEachAndEndWithTheirLease() throws Exception {
        ResultCursors cursors = new ResultCursors();
        AtomicLong bytes = new AtomicLong();
        List<Thread> threads = new CopyOnWriteArrayList<>();
        ResultCursor.Query endless = (rows, memory) -> {
            threads.add(Thread.currentThread());
            try {
                while (true) {
                    rows.accept(List.of("x".repeat(1024)));
                    bytes.addAndGet(1024);
                }
            } finally {
                threads.remove(Thread.currentThread());
            }
        };
        for (int i = 0; i < ResultCursors.MOST; i++) {
            cursors.open(HEADING, "q", endless);
        }
        assertThatThrownBy(() -> cursors.open(HEADING, "q", endless)).isInstanceOf(RefusedException.class);
        Members.await(
                "all to wait",
                () -> threads.size() == ResultCursors.MOST
                        && threads.stream().allMatch(thread -> thread.getState() == Thread.State.TIMED_WAITING));
        assertThat(bytes.get()).isLessThanOrEqualTo(2L * ResultCursors.MOST * ResultCursor.PAGE_BYTES);

        cursors.expire(Duration.ZERO);
        Members.await("all to end", threads::isEmpty);
        assertThat(cursors.size()).isZero();
    }

    @Test
    void queryThatDiesOfAnErrorFailsItsClient() throws Exception {
        ResultCursors cursors = new ResultCursors();
        Reply reply = cursors.open(HEADING, "q", (rows, memory) -> {
            throw new StackOverflowError();
        });
        while (reply instanceof Reply.Page page) {
            reply = cursors.fetch(page.cursor());
        }
        assertThat(((Reply.Failure) reply).message()).contains("StackOverflowError");
        assertThat(cursors.size()).isZero();
    }
}
