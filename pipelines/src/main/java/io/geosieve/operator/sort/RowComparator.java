package io.geosieve.operator.sort;

import io.geosieve.data.Series;
import io.geosieve.plan.Sort;
import java.util.Arrays;
import java.util.List;

/** An order of rows, each of which is given by its batch's columns and its number there. */
public interface RowComparator {
    int compare(Series[] columns, int row, Series[] others, int otherRow);

    /** That of an ORDER BY, whose keys are the columns at these places. */
    static RowComparator of(List<Sort.Order> order, int[] places) {
        Sort.Order[] directions = order.toArray(Sort.Order[]::new);
        return (columns, row, others, otherRow) -> {
            for (int i = 0; i < places.length; i++) {
                Series values = columns[places[i]];
                Series otherValues = others[places[i]];
                int result = values.compare(row, otherValues, otherRow);
                if (result != 0) {
                    // A series has NULL before all values.
                    boolean reversed = (values.isNull(row) || otherValues.isNull(otherRow))
                            ? !directions[i].nullsFirst()
                            : directions[i].descending();
                    return reversed ? -result : result;
                }
            }
            return 0;
        };
    }

    /** The numbers of the first rows, in this order. Ties keep theirs. */
    default int[] sort(Series[] columns, int rows) {
        int[] places = new int[rows];
        Arrays.setAll(places, place -> place);
        mergeSort(columns, places.clone(), places, 0, rows);
        return places;
    }

    /** Both arrays begin with the same rows in the stretch. The JDK sorts numbers by a comparator only as objects. */
    private void mergeSort(Series[] rows, int[] source, int[] target, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(rows, target, source, from, middle);
        mergeSort(rows, target, source, middle, to);
        int left = from;
        int right = middle;
        for (int i = from; i < to; i++) {
            boolean takesLeft = right == to || (left < middle && compare(rows, source[left], rows, source[right]) <= 0);
            target[i] = takesLeft ? source[left++] : source[right++];
        }
    }
}
