-- CreateTable
CREATE TABLE "recorded_backup" (
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID NOT NULL,
    "dataset_id" TEXT NOT NULL,
    "series" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "finished_at" TIMESTAMPTZ(3) NOT NULL,
    "valid_until" TIMESTAMPTZ(3) NOT NULL,
    "copy" JSONB NOT NULL,

    CONSTRAINT "recorded_backup_pkey" PRIMARY KEY ("workload_id","dataset_id","series","started_at")
);

-- CreateIndex
CREATE INDEX "recorded_backup_workload_id_valid_until_idx" ON "recorded_backup"("workload_id", "valid_until");

-- AddForeignKey
ALTER TABLE "recorded_backup" ADD CONSTRAINT "recorded_backup_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;
