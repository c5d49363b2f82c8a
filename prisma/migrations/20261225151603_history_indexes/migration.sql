-- DropIndex
DROP INDEX "fact_workload_id_valid_until_idx";

-- CreateIndex
CREATE INDEX "fact_workload_id_valid_until_counts_from_idx" ON "fact"("workload_id", "valid_until", "counts_from");

-- CreateIndex
CREATE INDEX "fact_listing_idx" ON "fact"("workload_id", "valid_until") WHERE ("key" = 'workload');

-- CreateIndex
CREATE INDEX "status_span_workload_id_valid_until_valid_from_idx" ON "status_span"("workload_id", "valid_until", "valid_from");
