package io.geosieve.track;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Nodes as rows with the columns of their plan: one for a node of a synopsis, or one for each event. */
public final class NodeRows {

    private final TrackPlan plan;
    private final Map<Integer, String> words = new HashMap<>();
    private final EntityIds ids;
    private String entity = "";
    private boolean entityQuoted;
    private Object entityCell = "";

    public NodeRows(TrackPlan plan) {
        this.plan = plan;
        ids = new EntityIds(plan);
    }

    /** The receiver may keep each row. */
    public void write(TrackNode node, Consumer<List<@Nullable Object>> rows) {
        Fix fix = node.fix();
        if (plan.isSynopsis()) {
            List<@Nullable Object> row = begin(node);
            Collections.addAll(row, fix.lon, fix.lat);
            if (plan.hasAltitude()) {
                row.add(number(fix.altitude));
            }
            Collections.addAll(row, number(fix.speed()), number(fix.heading()), labels(node));
            if (plan.layer() != null) {
                row.add(fix.whereabouts.inside().isEmpty() ? null : String.join("|", fix.whereabouts.inside()));
            }
            rows.accept(row);
            return;
        }
        for (Link link : node.links()) {
            List<@Nullable Object> row = begin(node);
            Collections.addAll(
                    row, link.event().word(), link.region(), link.cause().word(), fix.lon, fix.lat);
            ExtraColumns.read(fix.others, plan.zone(), row);
            rows.accept(row);
        }
    }

    /** The cell that SELECT gives for the entity's column. */
    public Object entity(TrackNode node) {
        boolean quoted = ExtraColumns.hasQuotedEntity(node.fix().others);
        if (!node.entity().equals(entity) || quoted != entityQuoted) {
            entity = node.entity();
            entityQuoted = quoted;
            entityCell = ids.cell(entity, quoted);
        }
        return entityCell;
    }

    public OffsetDateTime time(TrackNode node) {
        return OffsetDateTime.ofInstant(Instant.ofEpochMilli(node.fix().time), plan.zone());
    }

    private List<@Nullable Object> begin(TrackNode node) {
        List<@Nullable Object> row = new ArrayList<>();
        Collections.addAll(row, entity(node), time(node));
        return row;
    }

    @SuppressWarnings("EnumOrdinal") // As the number of a bit.
    private String labels(TrackNode node) {
        String labels = words.computeIfAbsent(
                node.labels(), bits -> Label.of(bits).stream().map(Label::word).collect(Collectors.joining("|")));
        long told = 0;
        for (Link link : node.links()) {
            long bit = 1L << link.event().ordinal();
            if ((told & bit) == 0) {
                labels = labels.isEmpty()
                        ? link.event().word()
                        : labels + "|" + link.event().word();
            }
            told |= bit;
        }
        return labels;
    }

    private static @Nullable Double number(double value) {
        return Double.isNaN(value) ? null : value;
    }
}
