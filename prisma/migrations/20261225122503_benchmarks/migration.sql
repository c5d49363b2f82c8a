-- CreateTable
CREATE TABLE "benchmark_output" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "push_key" TEXT,
    "gzipped" BYTEA NOT NULL,
    "bytes" INTEGER NOT NULL,

    CONSTRAINT "benchmark_output_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "benchmark_run" (
    "id" UUID NOT NULL,
    "organisation_id" UUID NOT NULL,
    "output_id" UUID NOT NULL,
    "cluster_id" UUID,
    "workload_id" UUID,
    "tool" TEXT NOT NULL,
    "label" TEXT,
    "experiment" TEXT,
    "round" INTEGER,
    "baseline" BOOLEAN NOT NULL DEFAULT false,
    "ran_at" TIMESTAMPTZ(3) NOT NULL,
    "incomplete" TEXT,
    "metrics" JSONB NOT NULL,
    "settings" JSONB NOT NULL,
    "context" JSONB NOT NULL,
    "details" JSONB NOT NULL,

    CONSTRAINT "benchmark_run_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "benchmark_output_organisation_id_push_key_key" ON "benchmark_output"("organisation_id", "push_key");

-- CreateIndex
CREATE INDEX "benchmark_run_organisation_id_ran_at_idx" ON "benchmark_run"("organisation_id", "ran_at");

-- CreateIndex
CREATE INDEX "benchmark_run_output_id_idx" ON "benchmark_run"("output_id");

-- CreateIndex
CREATE INDEX "benchmark_run_workload_id_idx" ON "benchmark_run"("workload_id");

-- AddForeignKey
ALTER TABLE "benchmark_output" ADD CONSTRAINT "benchmark_output_organisation_id_fkey" FOREIGN KEY ("organisation_id") REFERENCES "organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "benchmark_run" ADD CONSTRAINT "benchmark_run_output_id_fkey" FOREIGN KEY ("output_id") REFERENCES "benchmark_output"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "benchmark_run" ADD CONSTRAINT "benchmark_run_cluster_id_fkey" FOREIGN KEY ("cluster_id") REFERENCES "cluster"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "benchmark_run" ADD CONSTRAINT "benchmark_run_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE SET NULL ON UPDATE CASCADE;
