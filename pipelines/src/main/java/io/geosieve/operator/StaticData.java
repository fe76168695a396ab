package io.geosieve.operator;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * One version of all that a plan reads whole before its first row, compiled for that plan: the right sides of its joins, its
 * tables, and its layers. Immutable; threads share it.
 *
 * @param version what the store called this content
 * @param byRelation what each node needs, of the class that its operator expects
 */
public record StaticData(String version, Map<Integer, Object> byRelation) {
    public <T> T of(int relation, Class<T> kind) {
        return kind.cast(requireNonNull(byRelation.get(relation)));
    }
}
