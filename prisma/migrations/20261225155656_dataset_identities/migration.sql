-- CreateTable
CREATE TABLE "dataset_identity" (
    "organisation_id" UUID NOT NULL,
    "workload_id" UUID NOT NULL,
    "system" TEXT NOT NULL,
    "standby" BOOLEAN NOT NULL,

    CONSTRAINT "dataset_identity_pkey" PRIMARY KEY ("workload_id","system","standby")
);

-- CreateIndex
CREATE INDEX "dataset_identity_organisation_id_system_idx" ON "dataset_identity"("organisation_id", "system");

-- AddForeignKey
ALTER TABLE "dataset_identity" ADD CONSTRAINT "dataset_identity_workload_id_fkey" FOREIGN KEY ("workload_id") REFERENCES "workload"("id") ON DELETE CASCADE ON UPDATE CASCADE;
