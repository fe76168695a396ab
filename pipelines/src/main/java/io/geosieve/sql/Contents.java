package io.geosieve.sql;

import io.geosieve.model.Feature;
import io.geosieve.operator.join.Table;
import java.util.List;

/** All that a table or a layer holds. */
public sealed interface Contents {
    Definition definition();

    record OfTable(TableDefinition definition, Table table) implements Contents {}

    record OfLayer(LayerDefinition definition, List<Feature> features) implements Contents {}
}
