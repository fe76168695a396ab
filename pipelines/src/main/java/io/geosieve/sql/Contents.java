package io.geosieve.sql;

import io.geosieve.format.points.Table;
import io.geosieve.model.Feature;
import java.util.List;

/** All that a table or a layer holds. */
public sealed interface Contents {
    Definition definition();

    record OfTable(TableDefinition definition, Table table) implements Contents {}

    record OfLayer(LayerDefinition definition, List<Feature> features) implements Contents {}
}
